import type { Report } from '../report/model.js';
import { entriesFor, wasJudged, type Run } from './apply.js';
import { entryKey, type BaselineEntry } from './model.js';

/**
 * The baseline after one run: its findings in place of the entries that it judged. With `prune` the baseline only
 * gets stricter, so nothing is added and no score falls.
 */
export function recordRun(
  baseline: readonly BaselineEntry[],
  report: Report,
  run: Run,
  prune = false,
): BaselineEntry[] {
  const judged = wasJudged(report, run);
  const found = new Map(entriesFor(report, run).map((entry) => [entryKey(entry), entry]));
  const kept = baseline.flatMap((old) => {
    const now = found.get(entryKey(old));
    found.delete(entryKey(old));
    if (!now) return old.project === run.projectRoot && judged(old) ? [] : old;
    if (!prune) return { ...now, target: old.target };
    const count = Math.min(old.count ?? 1, now.count ?? 1);
    return {
      ...old,
      count: count > 1 ? count : undefined,
      score: now.score === undefined ? old.score : Math.max(old.score ?? 0, now.score),
    };
  });
  return prune ? kept : [...kept, ...found.values()];
}
