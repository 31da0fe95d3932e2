import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tarball, writeTarball } from '../../tools/pack.mjs';
import { repository } from '../../tools/process.mjs';
import { start, succeed } from './command.js';

const NAME = 'nx-spec-check';

/** What Nx's generators put in a workspace with Vitest and Jest libraries. */
export const TOOLS = {
  '@nx/jest': '24.0.6',
  '@nx/js': '24.0.6',
  '@nx/vitest': '24.0.6',
  '@swc/core': '~1.15.5',
  '@swc/helpers': '~0.5.18',
  '@swc/jest': '~0.2.38',
  '@types/jest': '~30.0.0',
  '@types/node': '^22.0.0',
  jest: '~30.3.0',
  'jest-environment-node': '~30.3.0',
  'jest-util': '~30.3.0',
  nx: '24.0.6',
  'ts-jest': '^29.4.7',
  tslib: '^2.3.0',
  typescript: '6.0.3',
  vite: '^8.0.0',
  vitest: '~5.0.1',
};

export const digest = (content) => createHash('sha256').update(content).digest('hex').slice(0, 12);

/** Outside the repository, whose own `node_modules` would hide a dependency that the package lacks. */
export const scratch = join(fs.realpathSync(tmpdir()), `spec-check-e2e-${digest(repository)}`);
const install = join(scratch, 'install');

/** Where the tarball is installed from. Package managers keep what has the same path, so the path follows the content. */
export function packedPlugin() {
  return join(scratch, `${digest(fs.readFileSync(tarball))}.tgz`);
}

/** Packs the plugin and installs it with npm, once for all workspaces. */
export async function installTarball() {
  writeTarball();
  const copy = packedPlugin();
  const manifest = JSON.stringify({ private: true, devDependencies: { ...TOOLS, [NAME]: `file:${copy}` } });
  const stamp = join(install, 'installed');
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === manifest) return;
  fs.rmSync(stamp, { force: true });
  fs.mkdirSync(install, { recursive: true });
  for (const old of fs.readdirSync(scratch).filter((name) => name.endsWith('.tgz')))
    fs.rmSync(join(scratch, old));
  fs.copyFileSync(tarball, copy);
  fs.writeFileSync(join(install, 'package.json'), manifest);
  await succeed(start('npm', ['install', '--prefer-offline'], { cwd: install }).done);
  fs.writeFileSync(stamp, manifest);
}

/** The `package.json` and lockfile of a workspace that has the install, with the plugin under `name`. */
export function manifestsFor(own, name) {
  const lock = JSON.parse(fs.readFileSync(join(install, 'package-lock.json'), 'utf8'));
  const { '': root, [`node_modules/${NAME}`]: plugin, ...others } = lock.packages;
  const { [NAME]: source, ...tools } = root.devDependencies;
  const devDependencies = { ...tools, [name]: source, ...own.devDependencies };
  const manifest = { name: '@acme/source', private: true, ...own, devDependencies };
  const packages = {
    '': { name: manifest.name, devDependencies },
    ...others,
    [`node_modules/${name}`]: { ...plugin, name: NAME, resolved: source },
  };
  return { 'package.json': manifest, 'package-lock.json': { ...lock, name: manifest.name, packages } };
}

/** Gives a workspace a `node_modules` of its own, made of hard links: never edit a file in it in place. */
export function linkInstall(root, name) {
  const modules = join(root, 'node_modules');
  linkTree(join(install, 'node_modules'), modules);
  if (name === NAME) return;
  fs.renameSync(join(modules, NAME), join(modules, name));
  if (process.platform === 'win32') return;
  const bin = join(modules, '.bin', NAME);
  const manifest = JSON.parse(fs.readFileSync(join(modules, name, 'package.json'), 'utf8'));
  fs.rmSync(bin, { force: true });
  fs.symlinkSync(join('..', name, manifest.bin[NAME]), bin);
}

function linkTree(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) linkTree(source, target);
    else if (entry.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), target);
    else if (entry.name !== '.package-lock.json') fs.linkSync(source, target);
  }
}
