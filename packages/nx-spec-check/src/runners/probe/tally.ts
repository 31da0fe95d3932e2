import type { Job, JobTest, Observation } from '../protocol.js';

type Shown = Observation['status'] | 'failed' | 'hung';

/** What a job's tests have shown for each criterion so far, which decides what is left to run. */
export class Tally {
  readonly #shown = new Set<`${Shown} ${string}`>();
  readonly #job: Job;
  readonly #first: number;
  /** The tests that lead in have failed untidily even so. No other job would tell what the rest do on their own. */
  #blurred?: boolean;
  /** A failure may have left something in the way of later tests. */
  untidy = false;
  /** Becomes `FileResult.resumeAt`. */
  resumeAt?: number;

  constructor(job: Job) {
    this.#job = job;
    const own = job.tests?.filter(({ leadIn }) => !leadIn) ?? [];
    this.#first = own.reduce((least, { index }) => Math.min(least, index), Infinity);
  }

  needs(test: JobTest): boolean {
    return this.resumeAt === undefined && (this.#job.coupled || !this.#has(test, 'asserted'));
  }

  /** Whether each of its criteria has a test that ran out of steps. */
  hasHung(test: JobTest): boolean {
    return this.#has(test, 'hung');
  }

  /** Gives what to report of a result: nothing, if it is news that an untidy failure may have caused. The job then ends there. */
  admit(test: JobTest, observation: Observation, hung = false): Observation | undefined {
    const { status, untidy = false } = observation;
    if (test.leadIn) return void (this.untidy ||= untidy);
    this.#blurred ??= this.untidy && this.#job.tests?.some(({ leadIn }) => leadIn) === true;
    if (this.#blurred)
      return { ...observation, status: status === 'asserted' ? 'crashed' : status, values: undefined };

    if (this.untidy && this.#isNews(test, observation)) this.resumeAt ??= test.index;
    if (test.index >= (this.resumeAt ?? Infinity)) return undefined;
    this.untidy ||= untidy;
    for (const criterion of test.criteria ?? []) {
      this.#shown.add(`${status} ${criterion}`);
      if (status !== 'passed' && status !== 'skipped') this.#shown.add(`failed ${criterion}`);
      if (hung) this.#shown.add(`hung ${criterion}`);
    }
    return observation;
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
