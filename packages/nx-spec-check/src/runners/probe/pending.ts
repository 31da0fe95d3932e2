import { setTimeout } from 'node:timers/promises';

const wait = setTimeout;
const CLOSING_MS = 20;
const resources = process.getActiveResourcesInfo.bind(process);
const count = (kind: string) => resources().filter((each) => each === kind).length;

let ownPipes = 0;

/** The pipes that are open between two jobs lead to the runner and the supervisor. */
export function noteOwnPipes(): void {
  ownPipes = count('PipeWrap');
}

/**
 * Whether the tests have a timer, a socket or a request under way.
 * @param runnerTimers How many of the timers are the runner's.
 */
export function hasPendingWork(runnerTimers: number): boolean {
  const others = resources().some((kind) => kind !== 'PipeWrap' && kind !== 'Timeout');
  return others || count('PipeWrap') > ownPipes || count('Timeout') > runnerTimers;
}

/** Whether nothing is pending, once what is closing has had a moment to close. */
export async function settles(runnerTimers: number): Promise<boolean> {
  if (!hasPendingWork(runnerTimers)) return true;
  await wait(CLOSING_MS);
  // The timer that has just fired is still counted.
  await new Promise(setImmediate);
  return !hasPendingWork(runnerTimers);
}
