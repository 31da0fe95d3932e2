import { MutantRunStatus } from '@stryker-mutator/api/test-runner';
import type { Cell } from '../behavioral/matrix.js';
import type { ForeignReply } from '../runners/foreign-host.js';
import type { Failure } from '../runners/probe/failure.js';

const ASSERTION_MESSAGE = /AssertionError|ERR_ASSERTION|^(?:Error: )?expect(?:ed |\()/i;

/** One mutant under a runner with no probe. */
export interface ForeignTrial {
  /** The runner's name for each test. */
  readonly ids: readonly (string | null)[];
  readonly reached: readonly number[];
  readonly criteriaOf: (test: number) => readonly string[];
  /** Gives nothing when the run does not finish in time. */
  readonly run: (tests: readonly number[]) => Promise<ForeignReply | undefined>;
  /** Comes before these tests run without the others. It tidies up, and gives those that fail so even unmutated. */
  readonly setApart: (tests: readonly number[]) => Promise<readonly number[]>;
}

/** Runs these tests, and then fewer of them, until it is known which failed of their own accord, and how. */
export async function cellsOf(trial: ForeignTrial, tests: readonly number[]): Promise<Cell[]> {
  const reply = await trial.run(tests);
  const result = reply?.kind === 'mutant' ? reply.result : undefined;
  const own = tests.filter((test) => trial.reached.includes(test));
  const cells: Cell[] = [];
  if (!reply || result?.status === MutantRunStatus.Timeout) {
    if (tests.length === 1) return own.map((test) => cellOf(test, 'timed-out'));
    for (const test of own) cells.push(...(await cellsApart(trial, [test], [test], 'timed-out')));
    return cells;
  }
  if (reply.kind !== 'mutant' || result?.status === MutantRunStatus.Error)
    return own.map((test) => ({ test, kind: 'crashed', onLoad: true }));
  if (result?.status !== MutantRunStatus.Killed) return [];

  const killers = [...new Set(result.killedBy)].flatMap((id) => tests.filter((at) => trial.ids[at] === id));
  // A hook failed that belongs to no citing test.
  if (killers.length === 0) return own.map((test) => cellOf(test, 'crashed'));
  const failureOf = (test: number) => reply.failures[trial.ids[test] ?? ''];
  for (const [at, test] of killers.entries()) {
    const isFirst = trial.ids[test] === result.killedBy[0];
    const told = isFirst && ASSERTION_MESSAGE.test(result.failureMessage) ? 'asserted' : 'crashed';
    const kind = failureOf(test)?.status ?? (isFirst || tests.length === 1 ? told : undefined);
    cells.push(...(kind ? [cellOf(test, kind)] : await cellsApart(trial, [test], [test], 'crashed')));
    if (!failureOf(test)?.untidy) continue;

    // What it left may have failed the later ones, so they have to fail without it.
    const later = killers.slice(at + 1).filter((each) => isNews(trial, cells, each, failureOf(each)?.status));
    const rest = tests.filter((each) => later.includes(each) || !killers.includes(each));
    if (later.length > 0) cells.push(...(await cellsApart(trial, rest, later, 'crashed')));
    break;
  }
  return cells.sort((a, b) => a.test - b.test);
}

/**
 * The cells of the wanted tests, from a run of these.
 * @param otherwise What a test gets that needs one of those left out.
 */
async function cellsApart(
  trial: ForeignTrial,
  tests: readonly number[],
  wanted: readonly number[],
  otherwise: 'crashed' | 'timed-out',
): Promise<Cell[]> {
  const needy = await trial.setApart(tests);
  const cells = wanted.every((test) => needy.includes(test)) ? [] : await cellsOf(trial, tests);
  return wanted.flatMap((test) =>
    needy.includes(test) ? cellOf(test, otherwise) : cells.filter((cell) => cell.test === test),
  );
}

function cellOf(test: number, kind: Failure['status']): Cell {
  if (kind === 'asserted') return { test, kind, recorded: false };
  return kind === 'crashed' ? { test, kind, onLoad: false } : { test, kind };
}

/** Whether this failure would tell more of some criterion than these cells do. */
function isNews({ criteriaOf }: ForeignTrial, cells: readonly Cell[], test: number, kind?: string): boolean {
  const known = cells.flatMap((cell) =>
    cell.kind === 'asserted' || cell.kind === kind ? criteriaOf(cell.test) : [],
  );
  return criteriaOf(test).some((criterion) => !known.includes(criterion));
}
