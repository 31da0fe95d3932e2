import { MutantRunStatus } from '@stryker-mutator/api/test-runner';
import type { Cell } from '../../behavioral/matrix.js';
import type { ForeignFailure } from '../../runners/foreign/failures.js';
import type { ForeignReply } from '../../runners/foreign/host.js';
import type { Failure } from '../../runners/probe/failure.js';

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
  const status = reply?.kind === 'mutant' ? reply.status : undefined;
  const own = tests.filter((test) => trial.reached.includes(test));
  if (!reply || status === MutantRunStatus.Timeout) {
    if (tests.length === 1) return own.map((test) => cellOf(test, 'timed-out'));
    const cells: Cell[] = [];
    for (const test of own) cells.push(...(await cellsApart(trial, [test], [test], 'timed-out')));
    return cells;
  }
  if (reply.kind !== 'mutant' || status === MutantRunStatus.Error)
    return own.map((test) => ({ test, kind: 'crashed', onLoad: true }));
  if (status !== MutantRunStatus.Killed) return [];
  const { failures, stray } = reply;
  const cells = await (stray && tests.length > 1 ? cellsAlone : cellsOfFailures)(trial, tests, failures);
  return cells.sort((a, b) => a.test - b.test);
}

/** No test can be named that a stray error came from, so each has to fail without all the others. */
async function cellsAlone(
  trial: ForeignTrial,
  tests: readonly number[],
  failures: readonly ForeignFailure[],
): Promise<Cell[]> {
  const failed = failures.flatMap(({ id, hooked }) => [id, ...hooked]);
  const cells: Cell[] = [];
  for (const test of tests.filter((each) => failed.includes(trial.ids[each] ?? '')))
    if (isNews(trial, cells, test)) cells.push(...(await cellsApart(trial, [test], [test], 'crashed')));
  // The mutant was noticed all the same.
  const own = tests.filter((test) => trial.reached.includes(test));
  return cells.length > 0 ? cells : own.map((test) => cellOf(test, 'crashed'));
}

async function cellsOfFailures(
  trial: ForeignTrial,
  tests: readonly number[],
  failures: readonly ForeignFailure[],
): Promise<Cell[]> {
  const named = (...ids: (string | undefined)[]) =>
    tests.filter((test) => ids.includes(trial.ids[test] ?? ''));
  const killers = named(...failures.map(({ id }) => id));
  const crashes = (among: readonly number[]) =>
    among.flatMap((test) =>
      trial.reached.includes(test) && !killers.includes(test) ? cellOf(test, 'crashed') : [],
    );
  if (killers.length === 0 && !failures.some(({ hooked }) => named(...hooked).length > 0))
    return crashes(tests);

  const cells: Cell[] = [];
  for (const [at, { id, status = 'crashed', untidy, hooked }] of failures.entries()) {
    const [test] = named(id);
    const withHook = named(...hooked);
    cells.push(...(test === undefined ? crashes(withHook) : [cellOf(test, status)]));
    if (!untidy) continue;

    // What it left may have failed the later ones, so they have to fail without it.
    const after = failures.slice(at + 1);
    const isOpen = (each: number) => !withHook.includes(each) && !cells.some((cell) => cell.test === each);
    const news = after.flatMap((next) => [
      ...named(next.id).filter((each) => isNews(trial, cells, each, next.status)),
      ...named(...next.hooked).filter((each) => isNews(trial, cells, each)),
    ]);
    const later = tests.filter((each) => news.includes(each) && isOpen(each));
    const stopped = named(id, ...hooked, ...after.flatMap((next) => (next.untidy ? next.id : [])));
    const rest = tests.filter((each) => later.includes(each) || !stopped.includes(each));
    // With no test to leave out, the failure that came first would come again.
    if (rest.length === tests.length) return [...cells, ...later.map((each) => cellOf(each, 'crashed'))];
    return later.length > 0 ? [...cells, ...(await cellsApart(trial, rest, later, 'crashed'))] : cells;
  }
  return cells;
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
  if (needy.length === 0) return (await cellsOf(trial, tests)).filter(({ test }) => wanted.includes(test));
  const stands = (test: number) => !needy.includes(test);
  const lost = wanted.flatMap((test) => (stands(test) ? [] : cellOf(test, otherwise)));
  if (!wanted.some(stands)) return lost;
  return [...lost, ...(await cellsApart(trial, tests.filter(stands), wanted.filter(stands), otherwise))];
}

function cellOf(test: number, kind: Failure['status']): Cell {
  if (kind === 'asserted') return { test, kind, recorded: false };
  return kind === 'crashed' ? { test, kind, onLoad: false } : { test, kind };
}

/** Whether a failure of this kind, or of one not yet known, would tell more of some criterion than these cells do. */
function isNews({ criteriaOf }: ForeignTrial, cells: readonly Cell[], test: number, kind?: string): boolean {
  const known = cells.flatMap((cell) =>
    cell.kind === 'asserted' || cell.kind === kind ? criteriaOf(cell.test) : [],
  );
  return criteriaOf(test).some((criterion) => !known.includes(criterion));
}
