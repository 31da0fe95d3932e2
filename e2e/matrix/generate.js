import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { prependPath } from '../../tools/process.mjs';
import { condaNode } from '../../tools/setup/node.mjs';
import { succeed } from '../support/command.js';
import { digest, scratch } from '../support/install.js';
import { Workspace } from '../support/workspace.js';
import { managerPath, MANAGERS } from './managers.js';

export const projectName = (root, project) => project.name ?? basename(root);

/** A row's workspace as Nx's generators left it. Generating is slow, so it is kept and reset for the next run. */
export async function generatedWorkspace(row) {
  const generators = Object.entries(row.projects).map(([root, { generator, uses }]) => [
    root,
    generator,
    uses,
  ]);
  const recipe = [row.manager, row.nx, row.layout, row.install, row.executors, generators];
  const home = join(scratch, 'matrix', `${row.name}-${digest(JSON.stringify(recipe))}`);
  const root = join(home, row.folder ?? 'workspace');
  const node = process.versions.node.startsWith(`${row.node}.`) ? process.execPath : condaNode(row.node);
  const PATH = prependPath(
    join(root, 'node_modules/.bin'),
    ...(await managerPath(row.manager)),
    dirname(node),
  );
  const workspace = new Workspace(root, 'spec-check', { PATH, NX_ISOLATE_PLUGINS: undefined });

  if (!existsSync(join(home, 'generated'))) {
    rmSync(home, { recursive: true, force: true });
    mkdirSync(root, { recursive: true });
    await generate(workspace, row);
    writeFileSync(join(home, 'generated'), '');
  }
  workspace.git('reset', '--quiet', '--hard', 'generated');
  workspace.git('clean', '--quiet', '-dfx', '--exclude=node_modules', '--exclude=.yarn');
  for (const state of ['../nx-cache', '../nx-data']) workspace.remove(state);
  return workspace;
}

export function add(workspace, { manager }, ...packages) {
  return succeed(workspace.run(manager, [...MANAGERS[manager].add, ...packages]));
}

async function generate(workspace, row) {
  const linked = row.layout === 'workspaces';
  const registry = await succeed(workspace.run('npm', ['config', 'get', 'registry']));
  const nxGenerate = (...args) => succeed(workspace.nx(['generate', ...args, '--no-interactive']));
  workspace.git('init', '--quiet', '--initial-branch=main');
  workspace.write({
    '.gitignore': 'node_modules\ndist\nout-tsc\ntmp\ncoverage\ntest-output\n.nx\n.yarn\n',
    'nx.json': {
      defaultBase: 'main',
      analytics: false,
      namedInputs: { default: ['{projectRoot}/**/*'], production: ['default'] },
      ...(row.executors && { useInferencePlugins: false }),
    },
    'package.json': {
      name: '@acme/source',
      version: '0.0.0',
      private: true,
      ...(linked && row.manager !== 'pnpm' && { workspaces: ['libs/*'] }),
    },
    ...MANAGERS[row.manager].files(registry.stdout.trim()),
  });
  const plugins = ['nx', '@nx/js', ...Object.keys(row.runners).map((runner) => `@nx/${runner}`)];
  await add(
    workspace,
    row,
    ...plugins.map((name) => `${name}@${row.nx}`),
    'typescript@~6.0.3',
    ...(row.install ?? []),
  );
  await nxGenerate('@nx/js:init', `--addTsPlugin=${linked}`, '--formatter=none');

  for (const [root, project] of Object.entries(row.projects)) {
    const [generator, ...flags] = project.generator;
    const name = projectName(root, project);
    await nxGenerate(
      generator,
      root,
      `--name=${name}`,
      `--importPath=@acme/${name}`,
      '--linter=none',
      ...flags,
    );
    if (project.uses) {
      const manifest = workspace.json(`${root}/package.json`);
      const dependencies = { ...manifest.dependencies, [`@acme/${project.uses}`]: 'workspace:*' };
      workspace.write({ [`${root}/package.json`]: { ...manifest, dependencies } });
    }
  }
  await succeed(workspace.run(row.manager, ['install']));
  workspace.commit('Generate the workspace');
  workspace.git('tag', 'generated');
}
