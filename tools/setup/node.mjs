import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repository, run, ToolError } from '../process.mjs';

/** Whether a Node version such as `22.12.0` can run Stryker and the plugin. */
export function isNewEnough(version) {
  const [major, minor] = version.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 12);
}

/** The path of a Node that is new enough: the running one, or else conda-forge's. */
export function findNode() {
  return isNewEnough(process.versions.node) ? process.execPath : condaNode(24);
}

/** The path of conda-forge's build of a major version of Node, installed into `.node` on first use. */
export function condaNode(major) {
  const prefix = join(repository, '.node', String(major));
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  if (existsSync(node) && spawnSync(node, ['--version']).status === 0) return node;
  if (spawnSync('micromamba', ['--version']).error) {
    throw new ToolError(
      `This needs Node ${major}, and Node ${process.versions.node} is on PATH.\n` +
        `Install Node ${major} (https://nodejs.org), or install micromamba and run this again.`,
    );
  }
  console.error(`Installing Node ${major} from conda-forge into ${dirname(prefix)}`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, `nodejs=${major}`]);
  return node;
}
