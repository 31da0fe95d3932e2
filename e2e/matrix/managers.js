import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { start, succeed } from '../support/command.js';
import { scratch } from '../support/install.js';

/** How each package manager is obtained, told about a workspace, and asked to add a development dependency. */
export const MANAGERS = {
  npm: { add: ['install', '--save-dev', '--prefer-offline'], files: () => ({}) },
  pnpm: {
    package: 'pnpm@12.30.1',
    add: ['add', '--save-dev', '--workspace-root'],
    files: () => ({
      'pnpm-workspace.yaml':
        'packages:\n  - libs/*\nfrozenLockfile: false\nstrictDepBuilds: false\nupdateNotifier: false\n',
    }),
  },
  yarn: {
    package: '@yarnpkg/cli-dist@4.19.0',
    add: ['add', '--dev'],
    files: (registry) => ({
      'yarn.lock': '',
      '.yarnrc.yml': `nodeLinker: node-modules\nenableImmutableInstalls: false\nenableTelemetry: false\nnpmRegistryServer: ${registry}\n`,
    }),
  },
};

/** The folders to put on PATH for a package manager, which is installed on first use. */
export async function managerPath(name) {
  if (!MANAGERS[name].package) return [];
  const prefix = join(scratch, 'managers', name);
  const bin = join(prefix, 'node_modules/.bin');
  if (!existsSync(join(bin, name))) {
    mkdirSync(prefix, { recursive: true });
    await succeed(
      start('npm', ['install', '--prefix', prefix, MANAGERS[name].package], { cwd: prefix }).done,
    );
  }
  return [bin];
}
