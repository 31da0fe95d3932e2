const installed = new Map<string, string>();

/**
 * Gives the files that one job loads, which Jest 29 forgets before the job is over. Those of installed packages are
 * read once for all jobs.
 * @param cache Jest's own, of the texts that it has read for this job.
 */
export function watchSources(cache: Map<string, string>): ReadonlySet<string> {
  const loaded = new Set(cache.keys());
  const [get, set] = [cache.get.bind(cache), cache.set.bind(cache)];
  cache.get = (file) => (loaded.add(file), get(file) ?? installed.get(file));
  cache.set = (file, text) => {
    if (file.includes('node_modules')) installed.set(file, text);
    return set(file, text);
  };
  return loaded;
}
