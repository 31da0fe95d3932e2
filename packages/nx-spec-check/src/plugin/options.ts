import type { PluginOptions } from './schema.js';

export const MAX_SHARDS = 64;

export interface Settings {
  readonly specs: readonly string[];
  shardsOf(project: string | undefined): number;
}

/** Nx checks no plugin's options, and a misspelt `specs` would leave a spec out of the gate without a word. */
export function readPluginOptions(given: unknown): Settings {
  const { specs = [], shards = 1, ...others } = (given ?? {}) as PluginOptions;
  const [unknown] = Object.keys(others);
  if (unknown) throw mistake(`"${unknown}" is no option of the plugin, which has "specs" and "shards"`);
  if ([specs].flat().some((pattern) => typeof pattern !== 'string' || /^$|^[!/]|^\.\.\//.test(pattern)))
    throw mistake('"specs" must list paths or globs inside the workspace');
  const counts = typeof shards === 'object' && shards !== null ? Object.values(shards) : [shards];
  if (counts.some((count) => !Number.isInteger(count) || count < 1 || count > MAX_SHARDS))
    throw mistake(`"shards" must be a number from 1 to ${MAX_SHARDS}, or map project names to such numbers`);
  return {
    specs: [specs].flat().map((pattern) => pattern.replace(/^(?:\{workspaceRoot\}|\.)\//, '')),
    shardsOf: (project = '') => (typeof shards === 'number' ? shards : (shards[project] ?? 1)),
  };
}

function mistake(message: string): Error {
  return new Error(`${message}. Mend the plugin's "options" in nx.json.`);
}
