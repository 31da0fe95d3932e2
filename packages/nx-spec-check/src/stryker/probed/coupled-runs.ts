import { isDeepStrictEqual } from 'node:util';
import { Tally } from '../../runners/probe/tally.js';
import type { JobTest, Observation } from '../../runners/protocol.js';
import type { Run } from './bench.js';
import { joined } from './job-parts.js';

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
    const observations = new Map<number, Observation>();
    const exposed = new Set<number>();
    const tally = new Tally();
    const first = await run(all, true);
    let strays: readonly number[] = [];
    for (let [tests, latest] = [all, first]; ; latest = await run(tests, true)) {
      const seen = tests.flatMap((test) => {
        const observation = latest.observations.get(test.index);
        return observation ? { test, observation } : [];
      });
      const keep = (observation: Observation) => {
        const { index, values } = observation;
        observations.set(index, { ...observation, values: strays.includes(index) ? undefined : values });
        if (latest.exposed.has(index)) exposed.add(index);
      };
      const untidy = new Set<number>();
      tally.resume();
      for (const { test, observation } of seen) {
        if (!observations.has(test.index)) {
          if (!tally.admits(test, observation)) break;
          keep(observation);
        }
        if (observation.untidy) for (const index of observation.hooked ?? [test.index]) untidy.add(index);
        tally.untidy = untidy.size > 0;
      }
      if (tally.resumeAt === undefined) break;

      const remainder = await this.#remainderOf(
        tests.filter(({ index }) => !untidy.has(index)),
        run,
      );
      tests = tests.filter(({ index }) => remainder.standing.includes(index));
      strays = remainder.strays;
      for (const { test, observation } of seen)
        if (!observations.has(test.index) && !tests.includes(test)) keep(unearned(observation));
      if (tests.every(({ index, criteria }) => observations.has(index) || !criteria)) break;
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

/** A new load undoes nothing on disk or in a package. */
function leftSomething({ observations, reachedOut, result: { spent, residue } }: Run): boolean {
  return (
    (reachedOut || (!spent && residue !== 'none')) && [...observations.values()].some((each) => each.untidy)
  );
}

function unearned(observation: Observation): Observation {
  const { status } = observation;
  return { ...observation, status: status === 'asserted' ? 'crashed' : status, values: undefined };
}
