import { clearTimeout, setTimeout } from 'node:timers';

const [start, stop] = [setTimeout, clearTimeout];

export const DEADLOCK = 'Test timed out in a wait that nothing can end';

/**
 * Fails a test's promise once its patience is up and nothing is left that could settle it. A slow machine cannot
 * cause that, so it is safe long before any timeout.
 */
export function cutDeadlock<T>(body: PromiseLike<T>, patience: number, busy: () => boolean): Promise<T> {
  return new Promise((resolve, reject) => {
    let quiet = 0;
    const look = () => {
      quiet = busy() ? 0 : quiet + 1;
      if (quiet > 2) reject(new Error(DEADLOCK));
      else timer = start(look, 10).unref();
    };
    let timer = start(look, patience).unref();
    Promise.resolve(body)
      .finally(() => stop(timer))
      .then(resolve, reject);
  });
}
