import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { prependPath } from '../../tools/process.mjs';
import { start } from './command.js';
import { linkInstall, manifestsFor } from './install.js';

const GIT = ['user.name=fixture', 'user.email=fixture@example.invalid', 'commit.gpgsign=false'];

/**
 * A git repository with these files committed on `main` and the packed plugin installed.
 * A file's content is text, or an object to write as JSON.
 */
export async function createWorkspace(files, { installAs = 'nx-spec-check', folder } = {}) {
  const workspace = emptyWorkspace({ installAs, folder });
  const own = files['package.json'] ?? {};
  workspace.write({
    '.gitignore': 'node_modules\ndist\nout-tsc\ntmp\n.nx\n',
    'nx.json': { defaultBase: 'main', analytics: false },
    ...files,
    ...manifestsFor(typeof own === 'string' ? JSON.parse(own) : own, installAs),
  });
  workspace.link();
  workspace.commit('Start');
  return workspace;
}

/** An empty git repository, for tests that install for themselves. */
export function emptyWorkspace({ installAs = 'nx-spec-check', folder = 'workspace', env } = {}) {
  const root = join(fs.mkdtempSync(join(process.env.E2E_FOLDER, 'w-')), folder);
  fs.mkdirSync(root);
  const workspace = new Workspace(root, installAs, env);
  workspace.git('init', '--quiet', '--initial-branch=main');
  return workspace;
}

export class Workspace {
  constructor(root, installedAs, env) {
    this.root = root;
    this.installedAs = installedAs;
    this.env = {
      // Nx shares its cache between clones unless it is told where to keep it.
      NX_CACHE_DIRECTORY: join(root, '../nx-cache'),
      NX_WORKSPACE_DATA_DIRECTORY: join(root, '../nx-data'),
      PATH: prependPath(join(root, 'node_modules/.bin')),
      ...env,
    };
  }

  path(file) {
    return join(this.root, file);
  }

  exists(file) {
    return fs.existsSync(this.path(file));
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  json(file) {
    return JSON.parse(this.read(file));
  }

  report(projectRoot, target) {
    return this.json(join('reports/spec-check', projectRoot, target, 'report.json'));
  }

  write(files) {
    for (const [file, content] of Object.entries(files)) {
      const asIs = typeof content === 'string' || Buffer.isBuffer(content);
      fs.mkdirSync(dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), asIs ? content : `${JSON.stringify(content, null, 2)}\n`);
    }
  }

  /** Replaces the first `from`, which must be there. */
  edit(file, from, to) {
    const before = this.read(file);
    const after = before.replace(from, () => to);
    if (after === before) throw new Error(`${file} does not hold ${from}`);
    this.write({ [file]: after });
  }

  /** Has a Vitest file stand in for an editor, which saves `file` while that target runs. */
  saveDuring(target, testFile, file) {
    const save = `(await import('node:fs')).appendFileSync(${JSON.stringify(this.path(file))}, ' ')`;
    this.edit(testFile, /$/, `if (process.env.NX_TASK_TARGET_TARGET === '${target}') ${save};\n`);
  }

  remove(file) {
    fs.rmSync(this.path(file), { recursive: true, force: true });
  }

  git(...args) {
    const settings = GIT.flatMap((setting) => ['-c', setting]);
    return execFileSync('git', [...settings, ...args], {
      cwd: this.root,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  /** Commits everything and returns the commit. */
  commit(message) {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** Starts a command and returns `{ pid, done }`. */
  start(command, args, { env, cwd = '.', ...options } = {}) {
    return start(command, args, { ...options, cwd: this.path(cwd), env: { ...this.env, ...env } });
  }

  /** Resolves to `{ status, stdout, stderr, output }`, whatever the status. */
  run(command, args, options) {
    return this.start(command, args, options).done;
  }

  nx(args, options) {
    return this.run('nx', args, options);
  }

  bin(args, options) {
    return this.run('nx-spec-check', args, options);
  }

  /** A git clone in another folder, with an install and an Nx cache of its own. */
  clone({ folder = 'clone' } = {}) {
    const root = join(fs.mkdtempSync(join(process.env.E2E_FOLDER, 'w-')), folder);
    this.git('clone', '--quiet', '.', root);
    const clone = new Workspace(root, this.installedAs);
    clone.link();
    return clone;
  }

  /** Does what `npm install` would: the shared install, and a link for each package of the workspace. */
  link() {
    if (!this.exists('node_modules/nx')) linkInstall(this.root, this.installedAs);
    const patterns = (this.json('package.json').workspaces ?? []).map((folder) => `${folder}/package.json`);
    for (const manifest of globSync(patterns, { cwd: this.root, ignore: '**/node_modules' })) {
      const link = this.path(join('node_modules', this.json(manifest).name));
      fs.mkdirSync(dirname(link), { recursive: true });
      if (!fs.existsSync(link)) fs.symlinkSync(this.path(dirname(manifest)), link, 'junction');
    }
  }
}
