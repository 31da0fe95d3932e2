import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository, run } from '../process.mjs';

export function installDependencies() {
  if (needsInstall(repository)) run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund']);
}

export function needsInstall(root) {
  // A link belongs to another checkout, and `npm ci` would empty the folder behind it.
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  const record = join(root, 'node_modules/.package-lock.json');
  if (!existsSync(record)) return true;
  const installed = packagesOf(record);
  return Object.entries(packagesOf(join(root, 'package-lock.json'))).some(
    ([path, { version, optional }]) =>
      path !== '' && (path in installed ? installed[path].version !== version : !optional),
  );
}

function packagesOf(lockfile) {
  return JSON.parse(readFileSync(lockfile, 'utf8')).packages;
}
