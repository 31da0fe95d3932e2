import type { MutantReport, MutationTotals } from '../report/model.js';
import type { MatrixMutant } from './matrix.js';
import { isKill, isLoadError, type Meeting } from './project-matrix.js';

export function reportMutant(mutant: MatrixMutant, meetings: readonly Meeting[]): MutantReport {
  const { id, file, start, end, mutator, lines, firstColumn, replacement } = mutant;
  const status = statusOf(mutant, meetings);
  const those = (holds: (meeting: Meeting) => boolean) =>
    meetings.filter(holds).map(({ criterion }) => criterion);
  return {
    ...{ id, file, start, end, mutator, lines, ...(firstColumn && { firstColumn }), replacement, status },
    reason: mutant.reason ?? (status === 'error' ? 'It fails on import, or outside any test' : undefined),
    reachedBy: those(() => true),
    killedBy: those(({ cell }) => isKill(cell)),
    missedBy: those(({ cell }) => cell?.kind === 'missed'),
  };
}

function statusOf({ state }: MatrixMutant, meetings: readonly Meeting[]): MutantReport['status'] {
  if (state === 'ignored') return 'ignored';
  if (state === 'invalid') return 'error';
  if (meetings.length === 0) return 'no-coverage';
  const kills = meetings.filter(({ cell }) => isKill(cell));
  if (kills.length > 0) return kills.every(({ cell }) => cell?.kind === 'timed-out') ? 'timed-out' : 'killed';
  return meetings.some(({ cell }) => isLoadError(cell)) ? 'error' : 'survived';
}

/** Stryker's score, over the mutants that are reached and those in a file that a spec names. */
export function totalsOf(
  mutants: readonly MutantReport[],
  isNamed: (file: string) => boolean,
): MutationTotals {
  const count = (status: MutantReport['status']) =>
    mutants.filter((mutant) => mutant.status === status).length;
  const [killed, survived, timedOut] = [count('killed'), count('survived'), count('timed-out')];
  const owed = mutants.filter(({ status, file }) => status === 'no-coverage' && isNamed(file)).length;
  const valid = killed + timedOut + survived + owed;
  return {
    ...{ total: mutants.length, killed, survived, timedOut },
    ...{ noCoverage: count('no-coverage'), errors: count('error'), ignored: count('ignored') },
    score: valid === 0 ? undefined : Math.round((10_000 * (killed + timedOut)) / valid) / 100,
  };
}
