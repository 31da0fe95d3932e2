import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { billingFiles, SPEC } from '../../tools/demo/billing.mjs';
import { repository, run } from '../../tools/process.mjs';
import { emptyWorkspace, succeed } from '../support/index.js';
import { packedPlugin } from '../support/install.js';

export const INSTALLS = [
  { source: 'tarball', name: 'nx-spec-check', quick: true },
  { source: 'tarball', name: 'spec-check' },
  { source: 'git', name: 'nx-spec-check' },
  { source: 'git', name: 'spec-check', quick: true },
];

/** Adds the plugin to a new workspace with `nx add`, and runs the main job there. */
export async function checkInstall({ source, name }) {
  const workspace = emptyWorkspace({ env: { npm_config_prefer_offline: 'true' } });
  workspace.write({ ...billingFiles(), 'libs/billing/SPEC.md': SPEC });
  workspace.edit('libs/billing/src/billing.spec.ts', 'it.skip(', 'it(');
  await succeed(workspace.run('npm', ['install']));
  const before = toolsIn(workspace);

  await succeed(workspace.nx(['add', `${name}@${source === 'git' ? gitUrl() : `file:${packedPlugin()}`}`]));
  const { status, output } = await workspace.nx(['run', 'billing:behavioral-check']);
  expect(status, output).toBe(1);
  expect(workspace.report('libs/billing', 'behavioral-check').features[0].criteria).toMatchObject([
    { verdict: 'killed' },
    { verdict: 'survived' },
    { verdict: 'survived' },
  ]);
  expect((await succeed(workspace.bin(['list', 'libs/billing/SPEC.md']))).stdout).toContain('AC-3');
  const library = `console.log(typeof (await import('${name}')).planBehavioralCheck)`;
  expect((await workspace.run('node', ['--input-type=module', '--eval', library])).output).toBe('function\n');
  expect(toolsIn(workspace)).toEqual(before);
}

/** The plugin works with the workspace's own copies of these, and must bring none. */
function toolsIn(workspace) {
  return Object.entries(workspace.json('package-lock.json').packages)
    .filter(([path]) => /node_modules\/(?:nx|typescript|vite|vitest|jest|eslint|prettier)$/.test(path))
    .map(([path, { version }]) => `${path}@${version}`);
}

/** A repository that holds this checkout's files as they are now, committed or not. */
function gitUrl() {
  const copy = emptyWorkspace({ folder: 'repository' });
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const file of run('git', listing, { stdio: 'pipe' }).split('\0')) {
    if (file && existsSync(join(repository, file))) cpSync(join(repository, file), copy.path(file));
  }
  copy.commit('Copy the checkout');
  return `git+${pathToFileURL(copy.root)}`;
}
