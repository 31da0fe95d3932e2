import {
  BASELINE_FILE,
  describeEntry,
  entryKey,
  parseBaseline,
  type BaselineEntry,
} from '../baseline/model.js';
import type { Finding } from '../report/model.js';
import type { CriterionRef } from '../spec/model.js';
import { UserError } from '../user-error.js';
import type { History, Snapshot } from './history.js';

/** Entries that are new or excuse more than they did. Removing another entry pays for none of them. */
export function guardBaseline({ before, after }: History): Finding[] {
  const known = new Map(formerEntries(before).map((entry) => [entryKey(entry), entry]));
  return entriesOf(after)
    .filter((entry) => {
      const old = known.get(entryKey(entry));
      return !old || (entry.count ?? 1) > (old.count ?? 1) || (entry.score ?? 0) < (old.score ?? 0);
    })
    .map((entry) => ({
      code: 'guard-baseline-longer',
      message: `The baseline ${known.has(entryKey(entry)) ? 'excuses more of' : 'now excuses'} ${describeEntry(entry)}.`,
      file: BASELINE_FILE,
    }));
}

/** The criteria of a project that the baseline has stopped excusing, and that now have to be proven. */
export function unexcused({ before, after }: History, projectRoot: string): CriterionRef[] {
  const kept = new Set(entriesOf(after).map((entry) => JSON.stringify(entry)));
  return formerEntries(before)
    .filter((entry) => entry.project === projectRoot && !kept.has(JSON.stringify(entry)))
    .flatMap(({ feature, criterion: id }) => (feature && id ? { feature, id } : []));
}

function entriesOf(snapshot: Snapshot): BaselineEntry[] {
  const text = snapshot.read(BASELINE_FILE);
  return text === undefined ? [] : parseBaseline(text);
}

/** A change must be able to mend a broken file, which excused nothing. */
function formerEntries(before: Snapshot): BaselineEntry[] {
  try {
    return entriesOf(before);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
