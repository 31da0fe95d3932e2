import nodeModule from 'node:module';

const { cache } = nodeModule.createRequire(import.meta.url);

/** Has Node evaluate packages again on their next import, which costs far less than a new worker. */
export class PackageReloader {
  /** Node has had the hook that this needs since 22.15. */
  static readonly available = 'registerHooks' in nodeModule;
  readonly #isKept: (path: string) => boolean;
  /** What Vitest and the test environment had loaded before the first test file. */
  readonly #theirs = new Set(Object.keys(cache));
  #generation = 0;

  constructor(isKept: (path: string) => boolean) {
    this.#isKept = isKept;
  }

  reload(): void {
    for (const file of Object.keys(cache))
      if (this.#reloads(file) && !this.#theirs.has(file)) Reflect.deleteProperty(cache, file);
    if (this.#generation++ > 0) return;
    // An ES module cannot be forgotten, only asked for under another URL.
    nodeModule.registerHooks({
      resolve: (specifier, context, next) => {
        const resolved = next(specifier, context);
        // Some versions of Node give `require` a Set.
        const again = [...context.conditions].includes('import') && this.#reloads(resolved.url);
        return again ? { ...resolved, url: `${resolved.url}?generation=${this.#generation}` } : resolved;
      },
    });
  }

  #reloads(path: string): boolean {
    return /node_modules.*\.[cm]?js$/.test(path) && !this.#isKept(path);
  }
}
