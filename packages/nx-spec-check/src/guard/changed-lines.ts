import { diffArrays } from 'diff';
import type { LineRange } from '../behavioral/selection.js';
import { linesOf } from '../lines.js';

/** Past this many edits a file counts as rewritten, which keeps the comparison quick. */
const MAX_EDITS = 4000;

/** For each line of `after`, its position in `before`, or nothing when it is new. */
export function matchLines(before: readonly string[], after: readonly string[]): (number | undefined)[] {
  const parts = diffArrays([...before], [...after], { maxEditLength: MAX_EDITS });
  if (!parts) return after.map(() => undefined);
  let old = 0;
  return parts.flatMap(({ added, removed, value }) => {
    if (added) return value.map(() => undefined);
    const positions = value.map(() => old++);
    return removed ? [] : positions;
  });
}

/** The lines of `after` that are new or edited. Line endings make no difference. */
export function changedLines(before: string, after: string): LineRange[] {
  const ranges: [number, number][] = [];
  matchLines(linesOf(before), linesOf(after)).forEach((origin, at) => {
    if (origin !== undefined) return;
    const last = ranges.at(-1);
    if (last?.[1] === at) last[1] = at + 1;
    else ranges.push([at + 1, at + 1]);
  });
  return ranges;
}
