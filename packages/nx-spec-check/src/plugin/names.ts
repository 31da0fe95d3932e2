import { posix } from 'node:path';
import type { Shard } from '../behavioral/matrix.js';
import { REPORTS_ROOT } from '../report/folders.js';

export const SPEC_CHECK = 'spec-check';
export const BEHAVIORAL_CHECK = 'behavioral-check';

export function shardTarget(index: number): string {
  return `${BEHAVIORAL_CHECK}-shard-${index}`;
}

export function shardFolder(projectRoot: string, shard: Shard | string): string {
  const name = typeof shard === 'string' ? shard : `${shard.index}/${shard.count}`;
  return posix.join(REPORTS_ROOT, projectRoot, 'behavioral-shards', name);
}

/** What the plugin tells its executors, under `specCheck` in a project's metadata. */
export interface PluginMetadata {
  /** The files in the usual places for a spec. Nx lists them, so what is read is what is hashed. */
  readonly found: readonly string[];
  /** On the workspace project: the plugin option of that name. */
  readonly specs?: readonly string[];
}
