import { Tally } from '../../runners/probe/tally.js';
import type { JobTest, Observation } from '../../runners/protocol.js';
import type { Run } from './bench.js';
import { joined } from './job-parts.js';

/** Runs all of these tests, whatever they show. */
export type RunTests = (tests: readonly JobTest[], mutated: boolean) => Promise<Run>;

/**
 * Runs mutants against a file whose tests need each other. What follows an untidy failure runs again without the
 * failed test. A test that cannot do without it shows nothing of its own, so its failure counts as a crash.
 */
export class CoupledRuns {
  readonly #upset: (run: Run) => number[];
  /** The sets of tests that have done without the others. */
  readonly #whole = new Set<string>();

  /** @param upset Gives the tests that an unmutated run shows to differ from the survey. */
  constructor(upset: (run: Run) => number[]) {
    this.#upset = upset;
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
    for (let [tests, latest] = [all, first]; ; latest = await run(tests, true)) {
      const seen = tests.flatMap((test) => {
        const observation = latest.observations.get(test.index);
        return observation ? { test, observation } : [];
      });
      const keep = (observation: Observation) => {
        observations.set(observation.index, observation);
        if (latest.exposed.has(observation.index)) exposed.add(observation.index);
      };
      const untidy = new Set<JobTest>();
      tally.resume();
      for (const { test, observation } of seen) {
        if (!observations.has(test.index)) {
          if (!tally.admits(test, observation)) break;
          keep(observation);
        }
        if (observation.untidy) untidy.add(test);
        tally.untidy = untidy.size > 0;
      }
      if (tally.resumeAt === undefined) break;

      tests = await this.#selfSufficient(
        tests.filter((test) => !untidy.has(test)),
        run,
      );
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

  /** As many of these tests as behave unmutated as they do with the others. */
  async #selfSufficient(tests: readonly JobTest[], run: RunTests): Promise<readonly JobTest[]> {
    const key = tests.map(({ index }) => index).join();
    if (tests.length === 0 || this.#whole.has(key)) return tests;
    const control = await run(tests, false);
    const upset = this.#upset(control);
    const rest = control.result.fault ? [] : tests.filter(({ index }) => !upset.includes(index));
    if (rest.length < tests.length) return this.#selfSufficient(rest, run);
    this.#whole.add(key);
    return tests;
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
