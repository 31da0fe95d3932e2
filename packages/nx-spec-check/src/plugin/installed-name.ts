import { existsSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { readConfig } from './read-config.js';

const OWN_NAME = 'nx-spec-check';

/** The name under which the workspace has this package: its own, or an alias. */
export async function installedName(workspaceRoot: string): Promise<string> {
  const manifest = await readConfig<{ dependencies?: object; devDependencies?: object }>(
    workspaceRoot,
    'package.json',
  );
  const here = realpathSync(import.meta.dirname);
  const isThis = (name: string) => {
    const folder = join(workspaceRoot, 'node_modules', name);
    return existsSync(folder) && here.startsWith(realpathSync(folder) + sep);
  };
  return Object.keys({ ...manifest.devDependencies, ...manifest.dependencies }).find(isThis) ?? OWN_NAME;
}
