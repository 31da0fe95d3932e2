import { hash } from 'node:crypto';
import type { Mutant } from '../report/model.js';

/** Names a mutant by what it is, since Stryker's numbers shift. */
export function mutantId({ file, start, end, mutator, replacement }: Omit<Mutant, 'id' | 'lines'>): string {
  const change = hash('sha1', `${mutator}\n${replacement}`).slice(0, 8);
  return `${file}:${start.line}:${start.column}-${end.line}:${end.column}:${change}`;
}
