import { resolve } from 'node:path';
import { fileOf } from '../behavioral/scope.js';
import { inStryker } from './in-process.js';

interface Reader {
  filterMutatePattern(files: readonly string[], pattern: string): Map<string, unknown>;
}

/** An entry of `mutate` for `mutateNamedFiles`. Stryker refuses a range after anything that looks like a pattern. */
export function named(entry: string): string {
  return entry.replace(/[%[\]*?(){}!]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

/**
 * Has Stryker take each entry of `mutate` for a file's name. No pattern can spell a name such as `{a,b}.js`, and
 * Stryker compiles each anew for each file of the project, which takes 40 s with 1,000 sources. It would also
 * pass over a named file in a folder such as `.nuxt`.
 */
export async function mutateNamedFiles(): Promise<void> {
  const { ProjectReader } = await inStryker<{ ProjectReader: { prototype: Reader } }>('fs/project-reader.js');
  const { filterMutatePattern } = ProjectReader.prototype;
  ProjectReader.prototype.filterMutatePattern = function (_files, entry) {
    const name = fileOf(entry);
    const file = resolve(decodeURIComponent(name));
    const [range] = filterMutatePattern.call(this, ['/any'], `/any${entry.slice(name.length)}`).values();
    return new Map([[file, range]]);
  };
}
