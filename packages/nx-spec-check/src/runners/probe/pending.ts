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
