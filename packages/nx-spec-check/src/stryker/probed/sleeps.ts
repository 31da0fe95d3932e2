import type { Attempt } from '../../runners/lane.js';
import { SHORTEST_SLEEP_MS, type FileResult, type Job, type JobTest } from '../../runners/protocol.js';
import type { FileBaseline } from './baseline.js';
import { joined } from './results.js';

/** How many times its own duration a test may cost in dropped attempts, beyond what its skips have saved. */
const CREDIT = 2;

/** A file that reaches out may be waiting for something that no timer of its own stands for. */
export function sleepsOf({ tests, coupled, reachesOut }: FileBaseline): Job['sleeps'] {
  const sleepers =
    coupled || reachesOut ? [] : tests.filter(({ waits, ms }) => waits && ms >= SHORTEST_SLEEP_MS);
  return sleepers.length > 0 ? Object.fromEntries(sleepers.map(({ index, ms }) => [index, ms])) : undefined;
}

/** Tries a job with its sleeps skipped, for as long as that pays. A kill has to come in a run with none. */
export class SleepSkipper {
  /** For each test, the milliseconds saved, less those wasted. */
  readonly #gains = new Map<string, number>();

  async run(job: Job, attempt: (job: Job) => Promise<Attempt>): Promise<Attempt> {
    const inFull = { ...job, sleeps: undefined };
    const sleeps = this.#paying(job);
    if (Object.keys(sleeps).length === 0) return attempt(inFull);
    const started = performance.now();
    const hasty = await attempt({ ...job, sleeps });
    const skipped = (!hasty.cut && hasty.result.hurried?.skipped) || {};
    if (stands(job, hasty)) {
      // A control that fails costs two new workers, and may have lost a race between timers.
      for (const [test, ms] of Object.entries(skipped)) this.#book(job, test, passes(hasty) ? ms : -Infinity);
      return hasty;
    }
    const tests = thrownOff(job, hasty).map((test) => ({ ...test, criteria: undefined }));
    const tidying = tests.length > 0 ? [await attempt({ ...inFull, mutant: undefined, tests })] : [];
    for (const test of Object.keys(Object.keys(skipped).length > 0 ? skipped : sleeps))
      this.#book(job, test, started - performance.now());
    const again = await attempt(inFull);
    if (again.cut) return again;
    // A probe reports each input only once.
    const dropped = [hasty, ...tidying].flatMap((each) =>
      each.cut ? [] : { ...each.result, fault: undefined },
    );
    return { ...again, result: dropped.reduce<FileResult>(joined, again.result) };
  }

  #paying(job: Job): Record<number, number> {
    const paying = (job.tests ?? []).flatMap(({ index }) => {
      const ms = job.sleeps?.[index];
      return ms && this.#gainOf(job, index) > -CREDIT * ms ? [[index, ms] as const] : [];
    });
    return Object.fromEntries(paying);
  }

  #book(job: Job, test: string, ms: number): void {
    this.#gains.set(`${test} ${job.file}`, this.#gainOf(job, test) + ms);
  }

  #gainOf({ file }: Job, test: number | string): number {
    return this.#gains.get(`${test} ${file}`) ?? 0;
  }
}

function stands({ mutant }: Job, attempt: Attempt): boolean {
  // A try is kept from reaching out, so that was a run in full, and a repeat could fail on what it has written.
  if (attempt.cut) return mutant === undefined || attempt.reachedOut;
  const { hurried } = attempt.result;
  if (!hurried) return true;
  // A control's failure counts, unless the skip may be the cause.
  return !hurried.noticed && (passes(attempt) || mutant === undefined);
}

/** The tests that a try may have ended as no run in full would. What they left could fail that run, unless they tidy up first. */
function thrownOff({ tests = [] }: Job, hasty: Attempt): readonly JobTest[] {
  const failed = hasty.done.flatMap(({ index, status }) => (status === 'passed' ? [] : index));
  const among = (indices: readonly number[]) => tests.filter(({ index }) => indices.includes(index));
  if (hasty.cut) return among([...failed, ...(hasty.cut.tests ?? [])]);
  const { hurried: { noticed, skipped = {} } = {}, fault } = hasty.result;
  if (!noticed && Object.keys(skipped).length === 0) return [];
  return noticed || fault ? tests : among(failed);
}

function passes(attempt: Attempt): boolean {
  if (attempt.cut || attempt.result.fault || attempt.result.resumeAt !== undefined) return false;
  return attempt.done.every(({ status }) => status === 'passed');
}
