import { Tally } from '../../runners/probe/tally.js';
import type { JobTest, Observation } from '../../runners/protocol.js';
import type { Run } from './bench.js';

/** The results that count for one mutant, from its runs of ever fewer tests that need each other. */
export class CoupledResults {
  readonly observations = new Map<number, Observation>();
  readonly exposed = new Set<number>();
  readonly #whole: Run;
  readonly #tally = new Tally();

  /** @param whole The run of all the tests. */
  constructor(whole: Run) {
    this.#whole = whole;
  }

  /**
   * Counts a run's results, up to the first that an untidy failure may have caused.
   * @param strays The tests whose values differ for want of others.
   * @returns If there is such a result, the untidy tests before it.
   */
  add(tests: readonly JobTest[], run: Run, strays: readonly number[]): ReadonlySet<number> | undefined {
    const untidy = new Set<number>();
    this.#tally.resume();
    for (const test of tests) {
      const observation = this.#observe(test, run);
      if (!observation) continue;
      if (!this.observations.has(test.index)) {
        if (!this.#tally.admits(test, observation)) break;
        this.#keep(strays.includes(test.index) ? { ...observation, values: undefined } : observation, run);
      }
      if (observation.untidy) for (const index of observation.hooked ?? [test.index]) untidy.add(index);
      this.#tally.untidy = untidy.size > 0;
    }
    return this.#tally.resumeAt === undefined ? undefined : untidy;
  }

  /** These tests cannot run without an untidy one, so they have shown nothing of their own. */
  giveUp(tests: readonly JobTest[], run: Run): void {
    for (const test of tests) {
      const observation = this.#observe(test, run);
      if (!observation || this.observations.has(test.index)) continue;
      const { status } = observation;
      this.#keep(
        { ...observation, status: status === 'asserted' ? 'crashed' : status, values: undefined },
        run,
      );
    }
  }

  /** A test that passed beside all the others fails without them only on a case that no real run has. */
  #observe({ index, digest }: JobTest, run: Run): Observation | undefined {
    const observation = run.observations.get(index);
    if (!observation || observation.status === 'passed') return observation;
    const passed = this.#whole.observations.get(index)?.status === 'passed';
    return passed ? { ...observation, status: 'passed', digest, values: undefined } : observation;
  }

  #keep(observation: Observation, run: Run): void {
    this.observations.set(observation.index, observation);
    if (run.exposed.has(observation.index)) this.exposed.add(observation.index);
  }
}
