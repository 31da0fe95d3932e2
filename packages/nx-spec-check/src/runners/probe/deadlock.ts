import { clearTimeout, setTimeout } from 'node:timers';

const [start, stop] = [setTimeout, clearTimeout];
const pending = process.getActiveResourcesInfo.bind(process);

export const DEADLOCK = 'Test timed out in a wait that nothing can end';

/**
 * Fails a test's promise once its patience is up and the test has no timer, socket or request left that could
 * settle it. A slow machine cannot cause that, so it is safe long before any timeout.
 * @param before How many resources kept the process alive when the test's body began.
 */
export function cutDeadlock<T>(
  body: PromiseLike<T>,
  patience: number,
  before: number,
  busy = () => false,
): Promise<T> {
  return new Promise((resolve, reject) => {
    let quiet = 0;
    const look = () => {
      quiet = pendingCount() > before || busy() ? 0 : quiet + 1;
      if (quiet > 2) reject(new Error(DEADLOCK));
      else timer = start(look, 10).unref();
    };
    let timer = start(look, patience).unref();
    Promise.resolve(body)
      .finally(() => stop(timer))
      .then(resolve, reject);
  });
}

export function pendingCount(): number {
  return pending().length;
}
