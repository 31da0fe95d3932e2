import type { JobTest, Observation } from '../protocol.js';

/** What a job's tests have shown for each criterion so far, which decides what is left to run. */
export class Tally {
  readonly #proven = new Set<string>();
  readonly #failed = new Set<string>();
  readonly #hung = new Set<string>();
  #untidy = false;
  /** Becomes `FileResult.unfinished`. */
  unfinished = false;

  needs(test: JobTest): boolean {
    return !this.unfinished && !isAmong(test, this.#proven);
  }

  /** Whether each of its criteria has a test that ran out of steps. */
  hasHung(test: JobTest): boolean {
    return isAmong(test, this.#hung);
  }

  /** Counts a result, unless it is news that an untidy test may have caused. The job then ends there. */
  admits(test: JobTest, observation: Observation, hung = false): boolean {
    this.unfinished ||= this.#untidy && this.#isNews(test, observation);
    if (this.unfinished) return false;
    const { status, untidy = false } = observation;
    this.#untidy ||= untidy;
    for (const criterion of test.criteria ?? []) {
      if (status === 'asserted') this.#proven.add(criterion);
      if (status !== 'passed' && status !== 'skipped') this.#failed.add(criterion);
      if (hung) this.#hung.add(criterion);
    }
    return true;
  }

  /** Once a criterion has a test that failed, only an assertion that fails tells more. */
  #isNews(test: JobTest, { status, digest }: Observation): boolean {
    if (status === 'asserted') return true;
    return !isAmong(test, this.#failed) && (status !== 'passed' || digest !== test.digest);
  }
}

function isAmong({ criteria }: JobTest, known: ReadonlySet<string>): boolean {
  return criteria?.every((criterion) => known.has(criterion)) ?? false;
}
