import type { CellCounts, Rule } from '../report/model.js';
import { isKill, isLoadError, type Column, type Meeting } from './project-matrix.js';

/**
 * What a miss costs, in asserted kills. One that another criterion kills may be that one's business: at the usual
 * threshold, a narrow test passes with up to 44% of such misses.
 */
const MISS_WEIGHT = { unowned: 3, others: 0.31, slight: 0.15 };

export interface Scoring {
  /** 0 to 100. */
  readonly score: number;
  /** What lowered it, the most telling first. */
  readonly blamed: readonly Meeting[];
}

/** The meetings that can count: a mutant that fails on import tests no test. */
export function counted({ meetings }: Column): Meeting[] {
  return meetings.filter(({ cell }) => !isLoadError(cell));
}

export function countCells(meetings: readonly Meeting[]): CellCounts {
  const count = (kind?: string) => meetings.filter(({ cell }) => cell?.kind === kind).length;
  return {
    asserted: count('asserted'),
    crashed: count('crashed'),
    timedOut: count('timed-out'),
    missed: count('missed'),
    unseen: count(),
  };
}

/** Evidence needs the assertions that do the killing to be ones whose values can be seen. */
export function ruleFor(column: Column): Exclude<Rule, 'own'> {
  const kills = column.meetings.flatMap(({ cell }) => (cell?.kind === 'asserted' ? cell : []));
  const recorded = kills.filter((cell) => cell.recorded).length;
  return column.tests.some(({ values }) => values > 0) && recorded * 2 >= kills.length
    ? 'evidence'
    : 'shared';
}

/** Whether all of a criterion's assertions would accept any value of the right type. */
export function checksOnlyPresence({ tests, meetings }: Column): boolean {
  const unseenAssertion = meetings.some(({ cell }) => cell?.kind === 'asserted' && !cell.recorded);
  return (
    !unseenAssertion &&
    tests.some(({ shallow }) => shallow) &&
    tests.every(({ values, shallow }) => shallow || values === 0)
  );
}

/** Under every rule, crashes and timeouts alone score nothing. */
export function scoreBy(rule: Rule, meetings: readonly Meeting[]): Scoring {
  const { asserted } = countCells(meetings);
  const survivors = meetings.filter(({ cell }) => !isKill(cell));
  const missed = survivors.filter(({ cell }) => cell?.kind === 'missed');
  const weight = (meeting: Meeting) => {
    if (meeting.unowned) return MISS_WEIGHT.unowned;
    return meeting.cell?.kind === 'missed' && meeting.cell.slight ? MISS_WEIGHT.slight : MISS_WEIGHT.others;
  };
  const blamed = { evidence: missed, shared: survivors.filter(({ unowned }) => unowned), own: survivors }[
    rule
  ];
  const credit = rule === 'evidence' ? asserted : meetings.length - survivors.length;
  const cost =
    rule === 'evidence' ? missed.reduce((sum, meeting) => sum + weight(meeting), 0) : blamed.length;
  const telling = (meeting: Meeting) => (meeting.cell ? 0 : 2) + (meeting.unowned ? 0 : 1);
  return {
    score: asserted === 0 ? 0 : (100 * credit) / (credit + cost),
    blamed: (asserted === 0 && blamed.length === 0 && rule !== 'evidence' ? survivors : blamed).toSorted(
      (a, b) => telling(a) - telling(b),
    ),
  };
}

export function killRateOf(meetings: readonly Meeting[]): number {
  return meetings.length === 0 ? 0 : meetings.filter(({ cell }) => isKill(cell)).length / meetings.length;
}

/** Rounds down, so that a score never shows as reaching a threshold that it missed. */
export function floorTo(digits: number, value: number): number {
  return Math.floor(value * 10 ** digits + 1e-9) / 10 ** digits;
}
