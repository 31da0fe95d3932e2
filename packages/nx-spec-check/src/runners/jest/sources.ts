import fs from 'node:fs';

/** A file's times are coarse, so one that was written this lately could change again and keep them. */
const SETTLED_MS = 2000;
// Taken now, since a test may replace them.
const [{ now }, { statSync }] = [Date, fs];
const texts = new Map<string, { readonly text: string; readonly changed: number }>();

/**
 * Gives the files that one job loads, which Jest 29 forgets before the job is over.
 * @param cache Jest's own, of the texts that it has read for this job.
 * @param reuse Whether a file of the project is read only once for all jobs, until it changes. A package's always is.
 */
export function watchSources(cache: Map<string, string>, reuse: boolean): ReadonlySet<string> {
  const loaded = new Set(cache.keys());
  const [get, set] = [cache.get.bind(cache), cache.set.bind(cache)];
  const changedAt = (file: string) => {
    if (file.includes('node_modules')) return 0;
    return reuse ? statSync(file, { throwIfNoEntry: false })?.ctimeMs : undefined;
  };
  const recall = (file: string) => {
    const kept = texts.get(file);
    return kept && kept.changed === changedAt(file) ? kept.text : undefined;
  };
  cache.get = (file) => (loaded.add(file), get(file) ?? recall(file));
  cache.set = (file, text) => {
    const changed = changedAt(file);
    if (changed !== undefined && now() - changed > SETTLED_MS) texts.set(file, { text, changed });
    return set(file, text);
  };
  return loaded;
}
