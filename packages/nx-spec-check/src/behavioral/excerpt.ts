import type { Mutant } from '../report/model.js';

/** More than a report shows. Each mutant of a table on one line would otherwise carry the whole table. */
const MARGIN = 200;

/** The source around a mutant. */
export function excerptOf(
  source: readonly string[],
  { start, end }: Pick<Mutant, 'start' | 'end'>,
): Pick<Mutant, 'lines' | 'firstColumn'> {
  const last = source[end.line - 1]?.slice(0, end.column - 1 + MARGIN) ?? '';
  const skipped = Math.max(0, start.column - 1 - MARGIN);
  const lines = [...source.slice(start.line - 1, end.line - 1), last].join('\n').slice(skipped);
  return { lines: lines.toWellFormed(), ...(skipped > 0 && { firstColumn: skipped + 1 }) };
}
