import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot, repository } from '../tools/process.mjs';
import { checkInstall, INSTALLS } from './matrix/check-install.js';
import { start, succeed } from './support/command.js';
import { packedPlugin } from './support/install.js';

const tool = (name, ...args) =>
  start(join(repository, 'node_modules/.bin', name), args, { cwd: repository }).done;

// `npm run test:matrix` runs every way to install.
it.for(INSTALLS.filter(({ quick }) => quick))(
  'installs from $source as $name',
  { timeout: 600_000 },
  checkInstall,
);

it('passes publint', async () => {
  const { status, output } = await tool('publint', 'run', packedPlugin(), '--strict');
  expect(status, output).toBe(0);
});

it('has types that resolve wherever ES modules do', async () => {
  const { status, output } = await tool(
    'attw',
    packedPlugin(),
    '--profile',
    'esm-only',
    '--no-definitely-typed',
  );
  expect(status, output).toBe(0);
});

it('ships the build and its manifests, and nothing else', async () => {
  const { stdout } = await succeed(start('tar', ['-tzf', packedPlugin()]).done);
  const files = stdout.trim().split(/\r?\n/);
  expect(files.filter((file) => !file.startsWith('package/dist/')).sort()).toEqual(
    ['LICENSE', 'README.md', 'executors.json', 'generators.json', 'package.json'].map(
      (name) => `package/${name}`,
    ),
  );
  expect(files.filter((file) => /\.(?:map|tsbuildinfo)$/.test(file))).toEqual([]);
});

it("depends on Nx as Nx's plugin registry asks", () => {
  const { dependencies, peerDependencies } = JSON.parse(
    readFileSync(join(packageRoot, 'package.json'), 'utf8'),
  );
  expect(dependencies).toHaveProperty('@nx/devkit');
  expect({ ...dependencies, ...peerDependencies }).not.toHaveProperty('nx');
});
