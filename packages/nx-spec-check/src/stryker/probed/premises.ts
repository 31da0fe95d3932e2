import { shortDigest } from '../../behavioral/short-digest.js';
import type { Trail } from '../../behavioral/trails.js';
import type { Recollection } from '../recollection.js';
import type { FileBaseline } from './baseline.js';
import type { Run } from './bench.js';

/** What the trials in one test file rest on. Where the survey and the code that ran are the same, so is a result. */
export class Premises {
  readonly #baseline: FileBaseline;
  readonly #file: string;
  readonly #tests: ReadonlyMap<number, string>;

  constructor(baseline: FileBaseline) {
    const { size, isolated, reloads, residue, shared, loaded, tests } = baseline;
    const steps = Math.max(0, ...shared.map((each) => each.steps));
    this.#baseline = baseline;
    this.#file = shortDigest([size, isolated, reloads, residue, steps, loaded]);
    this.#tests = new Map(
      tests.map(({ index, values: { seen, volatile }, steps, waits }) => {
        const steady = seen.map((value, at) => volatile.includes(at) || value);
        return [index, shortDigest([steady, steps, waits])];
      }),
    );
  }

  /** Gives nothing for a run that may have used a function without calling it. */
  trailOf(run: Run, reached: readonly number[], enteredBy: Recollection['entered']): Trail | undefined {
    const { track } = run.result;
    const entered = track && this.#keepsNothing(run) && enteredBy(track);
    if (!entered) return undefined;
    const ran = [...run.observations.keys()];
    return { ran, premises: this.#digest(reached, ran), entered };
  }

  /** Whether this run's survey says the same as that of an earlier trail. */
  holdFor({ ran, premises }: Trail, reached: readonly number[]): boolean {
    return this.#keepsNothing() && premises === this.#digest(reached, ran);
  }

  /** Both are positions in the file. A test that did not have to run had no say in the result. */
  #digest(reached: readonly number[], ran: readonly number[]): string {
    return shortDigest([this.#file, reached, ran.map((index) => this.#tests.get(index))]);
  }

  /** Whether a job can get what a function has worked out only by calling it, and not from the disk, a package or another job. */
  #keepsNothing(run?: Run): boolean {
    const { coupled, reachesOut, residue, isolated, reloads } = this.#baseline;
    const inPackages = [residue, run?.result.residue].includes('unknown') && !isolated && !reloads;
    return !coupled && !reachesOut && !inPackages;
  }
}
