import type { JobTest, Observation } from '../protocol.js';

type Shown = Observation['status'] | 'failed' | 'hung';

/** What a job's tests have shown for each criterion so far, which decides what is left to run. */
export class Tally {
  readonly #shown = new Set<`${Shown} ${string}`>();
  readonly #first: number;
  /** A failure may have left something in the way of later tests. */
  untidy = false;
  /** Becomes `FileResult.resumeAt`. */
  resumeAt?: number;

  constructor(tests: readonly JobTest[] = []) {
    this.#first = tests.reduce((least, { index }) => Math.min(least, index), Infinity);
  }

  needs(test: JobTest): boolean {
    return this.resumeAt === undefined && !this.#has(test, 'asserted');
  }

  /** Whether each of its criteria has a test that ran out of steps. */
  hasHung(test: JobTest): boolean {
    return this.#has(test, 'hung');
  }

  /** Counts a result, unless it is news that an untidy failure may have caused. The job then ends there. */
  admits(test: JobTest, observation: Observation, hung = false): boolean {
    if (this.untidy && this.#isNews(test, observation)) this.resumeAt ??= test.index;
    if (test.index >= (this.resumeAt ?? Infinity)) return false;
    const { status, untidy = false } = observation;
    this.untidy ||= untidy;
    for (const criterion of test.criteria ?? []) {
      this.#shown.add(`${status} ${criterion}`);
      if (status !== 'passed' && status !== 'skipped') this.#shown.add(`failed ${criterion}`);
      if (hung) this.#shown.add(`hung ${criterion}`);
    }
    return true;
  }

  /** Goes on counting in a new load of the file. */
  resume(): void {
    this.untidy = false;
    this.resumeAt = undefined;
  }

  /** A job's first test would fare no better in another job. */
  #isNews(test: JobTest, { status, digest }: Observation): boolean {
    if (!test.criteria || test.index === this.#first) return false;
    return status === 'passed'
      ? digest !== test.digest && !this.#has(test, 'failed')
      : !this.#has(test, status);
  }

  #has({ criteria }: JobTest, shown: Shown): boolean {
    return criteria?.every((criterion) => this.#shown.has(`${shown} ${criterion}`)) ?? false;
  }
}
