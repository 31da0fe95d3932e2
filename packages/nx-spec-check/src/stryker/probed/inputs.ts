import { isAbsolute, relative } from 'node:path';
import { CONFIG } from '../../behavioral/selection.js';
import type { LaneSettings } from '../../runners/lane.js';
import { GLUE, type Listing } from '../../runners/protocol.js';
import type { FileBaseline } from './baseline.js';

export type Roots = Pick<LaneSettings, 'root' | 'origin'>;

export function fromRoot(path: string, { root }: Pick<Roots, 'root'>): string {
  return relative(root, path).replaceAll('\\', '/');
}

/** Of the files that were read, those of the workspace, whether through the mirror or through a link out of it. */
export function inWorkspace(paths: readonly string[], { root, origin }: Roots): string[] {
  return paths.flatMap((path) => {
    if (path === '*') return path;
    const inside = [root, origin]
      .map((folder) => relative(folder, path))
      .find((each) => !each.startsWith('..') && !isAbsolute(each));
    return inside === undefined || inside.includes(GLUE) ? [] : inside.replaceAll('\\', '/');
  });
}

/** What each test file rests on, and the runner's config. */
export function surveyedInputs(
  listing: Listing,
  files: readonly FileBaseline[],
  roots: Roots,
): Record<string, string[]> {
  const { globalSetup, customEnvironment, configInputs = [] } = listing.kind === 'files' ? listing : {};
  const config = inWorkspace(configInputs, roots).filter(
    (path) => path !== '*' && !path.includes('node_modules'),
  );
  // Which test file is seen to load such a module, or what it reads, is a matter of chance.
  const keeps = files.some(({ kept }) => inWorkspace(kept, roots).some((path) => !config.includes(path)));
  const unseen = globalSetup || customEnvironment || keeps ? ['*'] : [];
  return Object.fromEntries([
    ...files.map(({ file, inputs }) => [fromRoot(file, roots), inWorkspace([...inputs, ...unseen], roots)]),
    [CONFIG, config],
  ]);
}
