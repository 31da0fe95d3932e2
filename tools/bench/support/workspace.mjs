import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { readSpecs, runTests, traceRun } from '../../../packages/nx-spec-check/dist/index.js';
import { labelTests } from './label.mjs';
import { PACKAGES } from './suites.mjs';

/** Outside the repository, so that no suite is ever committed. Installed packages stay for the next run. */
export const ROOT = join(realpathSync(tmpdir()), 'spec-check-benchmarks');

const run = (command, args, cwd = ROOT) => execFileSync(command, args, { cwd, encoding: 'utf8' }).trim();

export function write(path, content) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), typeof content === 'string' ? content : JSON.stringify(content));
}

/** An Nx workspace with no projects yet. */
export function prepareWorkspace(...tarballs) {
  rmSync(join(ROOT, 'libs'), { recursive: true, force: true });
  write('package.json', { name: 'benchmarks', private: true, devDependencies: PACKAGES });
  write('.gitignore', 'node_modules\n.nx\nreports\ntarballs\nmatrices\n');
  write('nx.json', { analytics: false, plugins: ['@nx/vitest', '@nx/jest/plugin', 'nx-spec-check/plugin'] });
  run('git', ['init', '--quiet']);
  run('npm', ['install', '--no-audit', '--no-fund', ...tarballs]);
}

function unpack(tarball) {
  const folder = join(ROOT, 'tarballs', tarball.replace('/', '+'));
  if (!existsSync(join(folder, 'package'))) {
    mkdirSync(folder, { recursive: true });
    run('tar', ['xzf', run('npm', ['pack', '--silent', tarball], folder)], folder);
  }
  return join(folder, 'package');
}

/** Writes what a project needs beside its sources and tests, and gives what the checks know of it. */
function configureProject(name, { runner, config = {}, mutate, files = {} }, ids) {
  const root = `libs/${name}`;
  const all = {
    'project.json': { name },
    'SPEC.md': `# ${name}\n\n${ids.map((id) => `- ${id}: What its tests say.\n`).join('')}`,
    'stryker.config.json': { mutate, testRunner: runner },
    [`${runner}.config.mjs`]: `export default ${JSON.stringify(config)};`,
    ...files,
  };
  for (const [path, content] of Object.entries(all)) write(`${root}/${path}`, content);
  const test = { runner, cwd: root, env: {} };
  return { workspaceRoot: ROOT, name, root, test, dependencyRoots: [], projectRoots: [root] };
}

/**
 * Makes a project of a suite, with a criterion for each test or each outermost describe.
 * @param folders Each of these gets a copy of it.
 * @returns Its facts, and its labelled test files by path.
 */
export function addSuite(name, suite, unit, folders = ['src']) {
  const src = `libs/${name}/src`;
  for (const folder of folders)
    cpSync(join(unpack(suite.tarball), suite.from), join(ROOT, 'libs', name, folder), { recursive: true });
  rmSync(join(ROOT, src, '__tests__/tsconfig.json'), { force: true });
  const ids = [];
  const testFiles = new Map();
  for (const file of globSync('**/*.{spec,test}.*', { cwd: join(ROOT, src) }).sort()) {
    const path = `${src}/${file}`;
    if (suite.tests?.test(file) === false) rmSync(join(ROOT, path));
    else testFiles.set(path, labelTests(readFileSync(join(ROOT, path), 'utf8'), path, unit, ids));
  }
  for (const [path, source] of testFiles) write(path, source);
  return { project: configureProject(name, suite, ids), testFiles };
}

export async function traceProject(project) {
  const specs = await readSpecs({ workspaceRoot: ROOT, projectRoot: project.root });
  return traceRun({ workspaceRoot: ROOT, specs, run: await runTests(project) });
}
