import { readFileSync, statSync } from 'node:fs';

/** ts-jest writes the values of a `const enum` into the files that use it, which then never load it. */
export function isInlined(file: string): boolean {
  const isSource = /\.[cm]?tsx?$/.test(file) && statSync(file, { throwIfNoEntry: false })?.isFile() === true;
  return isSource && /\bconst\s+enum\b/.test(readFileSync(file, 'utf8'));
}
