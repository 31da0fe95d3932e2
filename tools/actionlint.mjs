import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { repository, run, ToolError } from './process.mjs';

/** The linter for the workflow in the docs: one on PATH, or else conda-forge's, installed into `tmp` on first use. */
export function findActionlint() {
  const prefix = join(repository, 'tmp/actionlint');
  const installed = join(prefix, process.platform === 'win32' ? 'Library/bin' : 'bin', 'actionlint');
  const found = ['actionlint', installed].find((path) => spawnSync(path, ['--version']).status === 0);
  if (found) return found;
  if (spawnSync('micromamba', ['--version']).error)
    throw new ToolError('The test of the workflow needs actionlint. Put it on PATH, or install micromamba.');
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, 'actionlint=1.7']);
  return installed;
}
