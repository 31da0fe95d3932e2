import { isDeepStrictEqual } from 'node:util';
import type { JobTest } from '../../runners/protocol.js';
import type { Run } from './bench.js';
import { CoupledResults } from './coupled-results.js';
import { joined, lastsInPackages } from './results.js';

/** Runs all of these tests, whatever they show. */
export type RunTests = (tests: readonly JobTest[], mutated: boolean) => Promise<Run>;

/** What is left of a set of tests that runs without the others. */
interface Remainder {
  /** They pass unmutated. */
  readonly standing: readonly number[];
  /** They see other values than in the survey. */
  readonly strays: readonly number[];
}

/**
 * Runs mutants against a file whose tests need each other. What follows an untidy failure runs again without the
 * failed test. A test that cannot do without it shows nothing of its own, so its failure counts as a crash.
 */
export class CoupledRuns {
  readonly #straysIn: (run: Run) => number[];
  readonly #remainders = new Map<string, { readonly remainder: Remainder; readonly sure: boolean }>();

  constructor(straysIn: (run: Run) => number[]) {
    this.#straysIn = straysIn;
  }

  async run(all: readonly JobTest[], runTests: RunTests): Promise<Run> {
    const runs: Run[] = [];
    const run: RunTests = async (tests, mutated) => {
      if (runs.slice(-1).some(leftSomething)) runs.push(await runTests(all, false));
      const next = await runTests(tests, mutated);
      runs.push(next);
      return next;
    };
    const first = await run(all, true);
    const results = new CoupledResults(first);
    const { observations, exposed } = results;
    let [tests, latest] = [all, first];
    for (let untidy = results.add(all, first, []); untidy;) {
      const tidy = tests.filter(({ index }) => !untidy?.has(index));
      const { standing, strays } = await this.#remainderOf(tidy, run);
      const stands = ({ index }: JobTest) => standing.includes(index);
      results.giveUp(
        tests.filter((test) => !stands(test)),
        latest,
      );
      tests = tests.filter(stands);
      if (tests.every(({ index, criteria }) => observations.has(index) || !criteria)) break;
      latest = await run(tests, true);
      untidy = results.add(tests, latest, strays);
    }
    return {
      ...first,
      observations,
      exposed,
      result: { ...runs.map(({ result }) => result).reduceRight(joined), fault: first.result.fault },
      lives: runs.every(({ lives, worker }) => lives && worker === first.worker),
      reachedOut: runs.some(({ reachedOut }) => reachedOut),
    };
  }

  /** A loss has to come twice before later mutants rely on it, since it may be chance. */
  async #remainderOf(tests: readonly JobTest[], run: RunTests): Promise<Remainder> {
    const key = tests.map(({ index }) => index).join();
    const known = this.#remainders.get(key);
    if (known?.sure) return known.remainder;
    const remainder = await this.#tryApart(tests, run);
    const sure = remainder.standing.length === tests.length || isDeepStrictEqual(remainder, known?.remainder);
    this.#remainders.set(key, { remainder, sure });
    return remainder;
  }

  async #tryApart(tests: readonly JobTest[], run: RunTests): Promise<Remainder> {
    const control = tests.length > 0 ? await run(tests, false) : undefined;
    if (!control || control.result.fault) return { standing: [], strays: [] };
    const passing = tests.filter(({ index }) => control.observations.get(index)?.status === 'passed');
    if (passing.length < tests.length) return this.#remainderOf(passing, run);
    return { standing: tests.map(({ index }) => index), strays: this.#straysIn(control) };
  }
}

function leftSomething({ observations, reachedOut, result }: Run): boolean {
  return (reachedOut || lastsInPackages(result)) && [...observations.values()].some((each) => each.untidy);
}
