import { MutantRunStatus } from '@stryker-mutator/api/test-runner';
import type { Cell } from '../../behavioral/matrix.js';
import { criterionKey } from '../../behavioral/selection.js';
import type { ForeignReply } from '../../runners/foreign/host.js';
import type { CitingTest } from '../../trace/model.js';
import type { ActiveMutant, Trial } from '../engine.js';
import { cellsOf, type ForeignTrial } from './cells.js';
import { Repeats } from '../repeats.js';

/** Gives nothing when the run does not finish in time. */
export type RunTests = (tests: readonly number[], mutated: boolean) => Promise<ForeignReply | undefined>;

interface Order extends Pick<ForeignTrial, 'ids' | 'reached'> {
  readonly mutant: ActiveMutant;
  readonly run: RunTests;
}

/** Runs mutants under a runner with no probe, and checks with unmutated runs whatever might have another cause. */
export class ForeignTrials {
  readonly #citing: readonly CitingTest[];
  readonly #criteriaOf = (test: number) => this.#citing[test]?.cites.map(criterionKey) ?? [];
  readonly #repeats = new Repeats(this.#criteriaOf);
  /** The sets of tests that have passed without the others. */
  readonly #whole = new Set<string>();
  /** The source files whose citing tests need others. */
  readonly #needAll = new Set<string>();

  constructor(citing: readonly CitingTest[]) {
    this.#citing = citing;
  }

  async run(order: Order): Promise<Trial> {
    const { mutant } = order;
    const tests = await this.#testsToRun(order);
    const trial = this.#trial(order, tests);
    const runAll = async () => (await cellsOf(trial, tests)).filter(({ test }) => test < this.#citing.length);
    const earlier: Cell[] = [];
    let cells = await runAll();
    // A test that needs those before it would fail again alone, whatever the mutant.
    while (!(await this.#repeats.recur({ mutant, cells, earlier }, runAll))) {
      earlier.push(...cells);
      cells = await runAll();
    }
    // A new process does not undo what a mutant has left on disk or in a service.
    const firsts = cells.flatMap((cell) => (this.#repeats.isFirst(mutant, cell) ? cell.test : []));
    const failing = firsts.length > 0 ? await failUnmutated(order, tests) : [];
    const flaky = firsts.filter((test) => failing.includes(test));
    this.#repeats.accept(
      mutant,
      cells.filter(({ test }) => !flaky.includes(test)),
    );
    return { cells, flaky, inputs: {} };
  }

  /** Those that cite nothing run only if a citing test needs them. */
  async #testsToRun(order: Order): Promise<number[]> {
    const all = [...order.ids.keys()].filter((test) => order.ids[test] !== null);
    const citing = all.filter((test) => test < this.#citing.length);
    const { fileName } = order.mutant;
    if (citing.length === all.length || this.#needAll.has(fileName)) return all;
    if ((await this.#needyAmong(order, citing)).length === 0) return citing;
    this.#needAll.add(fileName);
    return all;
  }

  #trial(order: Order, all: readonly number[]): ForeignTrial {
    const { ids, reached } = order;
    let untidy = false;
    return {
      ids,
      reached,
      criteriaOf: this.#criteriaOf,
      run: async (tests) => {
        const reply = await order.run(tests, true);
        untidy ||= reply?.kind !== 'mutant' || reply.status !== MutantRunStatus.Survived;
        return reply;
      },
      setApart: async (tests) => {
        if (untidy) await order.run(all, false);
        const needy = await this.#needyAmong(order, tests);
        if (needy.length > 0) await order.run(all, false);
        untidy = false;
        return needy;
      },
    };
  }

  async #needyAmong(order: Order, tests: readonly number[]): Promise<readonly number[]> {
    // A runner may leave out the tests that do not import the mutant's file.
    const key = [order.mutant.fileName, ...tests].join();
    const needy = this.#whole.has(key) ? [] : await failUnmutated(order, tests);
    if (needy.length === 0) this.#whole.add(key);
    return needy;
  }
}

async function failUnmutated({ ids, run }: Order, tests: readonly number[]): Promise<readonly number[]> {
  const reply = await run(tests, false);
  if (reply?.kind !== 'mutant') return tests;
  if (reply.status === MutantRunStatus.Survived) return [];
  const failed = reply.failures.flatMap(({ id, hooked }) => [id, ...hooked]);
  const named = tests.filter((test) => failed.includes(ids[test] ?? ''));
  return named.length > 0 ? named : tests;
}
