import { existsSync, readFileSync } from 'node:fs';

/** ts-jest writes the values of a `const enum` into the files that use it, which then never load it. */
export function isInlined(file: string): boolean {
  return /\.[cm]?tsx?$/.test(file) && existsSync(file) && /\bconst\s+enum\b/.test(readFileSync(file, 'utf8'));
}
