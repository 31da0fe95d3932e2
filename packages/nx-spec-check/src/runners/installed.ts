import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Resolves each package from the one before it, and the first from a folder, as a strict installer demands. */
export function resolveFrom(folder: string, ...chain: readonly string[]): string {
  return chain.reduce((from, name) => createRequire(from).resolve(name), join(folder, 'package.json'));
}

export function findFrom(folder: string, name: string): string | undefined {
  try {
    return resolveFrom(folder, name);
  } catch {
    return undefined;
  }
}

export function installedVersion(folder: string, name: string): string {
  return (createRequire(join(folder, 'package.json'))(`${name}/package.json`) as { version: string }).version;
}
