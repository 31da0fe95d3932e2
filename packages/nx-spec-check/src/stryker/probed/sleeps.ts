import type { Attempt } from '../../runners/lane.js';
import { SHORTEST_SLEEP_MS, type Job } from '../../runners/protocol.js';
import type { FileBaseline } from './baseline.js';
import { joined } from './results.js';

/** A test sleeps in full once skipping has been in vain so many times more than it has paid. */
const MAX_LOSSES = 2;

/** A file that reaches out may be waiting for something that no timer of its own stands for. */
export function sleepsOf({ tests, reachesOut }: FileBaseline): Job['sleeps'] {
  const sleepers = reachesOut ? [] : tests.filter(({ waits, ms }) => waits && ms >= SHORTEST_SLEEP_MS);
  return sleepers.length > 0 ? Object.fromEntries(sleepers.map(({ index, ms }) => [index, ms])) : undefined;
}

/** Lets attempts skip sleeps, but takes no failure from one that did, nor any result if its code met the true time. */
export class SleepSkipper {
  readonly #losses = new Map<string, number>();

  async run(job: Job, attempt: (job: Job) => Promise<Attempt>): Promise<Attempt> {
    if (!job.sleeps) return attempt(job);
    const paying = Object.entries(job.sleeps).filter(([test]) => this.#lossesOf(job, test) < MAX_LOSSES);
    const sleeps = Object.fromEntries(paying);
    const hasty = await attempt({ ...job, sleeps });
    // A worker that is lost cannot tell what it has skipped.
    const tests = hasty.cut
      ? (job.tests ?? []).flatMap(({ index }) => (index in sleeps ? index : []))
      : (hasty.result.hurried?.tests ?? []);
    const stands = tests.length === 0 || isSound(hasty);
    for (const test of tests)
      this.#losses.set(`${test} ${job.file}`, this.#lossesOf(job, test) + (stands ? -1 : 1));
    return stands ? hasty : withUseOf(hasty, await attempt({ ...job, sleeps: {} }));
  }

  #lossesOf({ file }: Job, test: number | string): number {
    return this.#losses.get(`${test} ${file}`) ?? 0;
  }
}

function isSound(attempt: Attempt): boolean {
  if (attempt.cut) return false;
  const { hurried, fault, resumeAt } = attempt.result;
  const since = attempt.done.filter(({ index }) => index >= (hurried?.tests[0] ?? 0));
  return (
    !hurried?.noticed && !fault && resumeAt === undefined && since.every(({ status }) => status === 'passed')
  );
}

/** A probe reports each input only once. */
function withUseOf(dropped: Attempt, attempt: Attempt): Attempt {
  const reachedOut = dropped.reachedOut || attempt.reachedOut;
  if (dropped.cut || attempt.cut) return { ...attempt, reachedOut };
  return { ...attempt, reachedOut, result: joined(attempt.result, { ...dropped.result, fault: undefined }) };
}
