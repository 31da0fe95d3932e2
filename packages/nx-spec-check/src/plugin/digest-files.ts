import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { matchFiles } from '../checks/match-files.js';

/** A digest of the files that the checks would read for these patterns. */
export function digestFiles(workspaceRoot: string, projectRoot: string, patterns: readonly string[]): string {
  // The patterns may come from several configurations, and one's negation says nothing about another's files.
  const matches = matchFiles(
    workspaceRoot,
    projectRoot,
    patterns.filter((each) => /^[^!]/.test(each)),
    '.{md,xml}',
  );
  const hash = createHash('sha256');
  for (const file of matches.flatMap(({ files }) => files)) {
    const bytes = readFileSync(resolve(workspaceRoot, file));
    hash.update(`${file}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest('hex');
}
