const texts = new Map<string, string>();

/**
 * Gives the files that one job loads, which Jest 29 forgets before the job is over. Each is read once for all jobs.
 * @param cache Jest's own, of the texts that it has read for this job.
 * @param mayChange Whether a test could have written to the project's files.
 */
export function watchSources(cache: Map<string, string>, mayChange: () => boolean): ReadonlySet<string> {
  const loaded = new Set(cache.keys());
  const [get, set] = [cache.get.bind(cache), cache.set.bind(cache)];
  const lasts = (file: string) => file.includes('node_modules') || !mayChange();
  cache.get = (file) => (loaded.add(file), get(file) ?? (lasts(file) ? texts.get(file) : undefined));
  cache.set = (file, text) => (texts.set(file, text), set(file, text));
  return loaded;
}
