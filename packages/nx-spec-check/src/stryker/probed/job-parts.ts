import type { Attempt } from '../../runners/lane.js';
import type { FileResult, Job, JobTest, Observation } from '../../runners/protocol.js';
import { joined } from './results.js';

/** The result of a job whose worker is gone. */
const LOST: FileResult = { inputs: [], residue: 'none', spent: true, spoilt: true };

/**
 * Pieces one job together from its attempts. A test that hangs or takes its worker down is blamed alone, and the rest
 * go on in a new worker. So that an untidy test is blamed alone too, a test that it may have thrown off starts a new part.
 */
export class JobParts {
  readonly observations = new Map<number, Observation>();
  /** The tests that ran after another job in their worker, but for any that took it down. */
  readonly exposed = new Set<number>();
  /** What is left to run. */
  next?: Job;
  readonly #job: Job;
  readonly #earlier: FileResult[] = [];
  #last?: FileResult;
  #from = 0;

  constructor(job: Job) {
    this.next = this.#job = job;
  }

  get result(): FileResult {
    return this.#earlier.reduce(joined, this.#last ?? LOST);
  }

  /**
   * Takes in the attempt at `next`.
   * @returns An unmutated run of the tests that may not have got to their tidying up, unless the job ended by itself.
   */
  add(attempt: Attempt): Job | undefined {
    const { done, cut, firstInWorker } = attempt;
    // A used worker that dies before any test begins may have died of the job before.
    if (cut?.status === 'crashed' && cut.tests === undefined && !firstInWorker) return undefined;
    for (const observation of done) this.observations.set(observation.index, observation);
    if (!firstInWorker)
      for (const { index } of cut ? done : (this.next?.tests ?? [])) this.exposed.add(index);

    if (this.#last) this.#earlier.push(this.#last);
    const untidy = done.flatMap((each) => (each.untidy ? each.index : []));
    const result = (this.#last = !cut ? attempt.result : untidy.length > 0 ? LOST : this.#blame(cut));
    const goesOn = cut ? !result.fault : result.resumeAt !== undefined;
    this.#from = result.resumeAt ?? this.#from;
    const tests = goesOn ? this.#testsLeft() : [];
    this.next = tests.length > 0 ? { ...this.#job, tests } : undefined;
    if (!cut && !this.next) return undefined;
    return this.#tidyingUp(new Set([...untidy, ...(cut?.tests ?? []), result.resumeAt]));
  }

  /** What a run that tidied up has used counts for the job too. */
  tidied(result: FileResult): void {
    this.#earlier.push({ ...result, fault: undefined });
  }

  #blame({ status, tests = [] }: NonNullable<Attempt['cut']>): FileResult {
    const message = status === 'crashed' ? 'Its process ended' : 'It did not finish';
    const blamed = tests.filter((index) => !this.observations.has(index));
    for (const index of blamed) {
      const last = index === blamed.at(-1) && { untidy: true, hooked: blamed };
      this.observations.set(index, { index, status, message, steps: 0, ms: 0, ...last });
    }
    return blamed.length > 0 ? LOST : { ...LOST, fault: { status, message } };
  }

  #testsLeft(): JobTest[] {
    const { tests = [] } = this.#job;
    const statusOf = ({ index }: JobTest) => this.observations.get(index)?.status;
    const proven = new Set(tests.flatMap((test) => (statusOf(test) === 'asserted' && test.criteria) || []));
    return tests.filter(
      (test) =>
        test.index >= this.#from && !statusOf(test) && !test.criteria?.every((key) => proven.has(key)),
    );
  }

  #tidyingUp(stopped: ReadonlySet<number | undefined>): Job | undefined {
    const { tests: all = [], mutant } = this.#job;
    const tests = all.flatMap((test) => (stopped.has(test.index) ? { ...test, criteria: undefined } : []));
    return mutant !== undefined && tests.length > 0 ? { ...this.#job, mutant: undefined, tests } : undefined;
  }
}
