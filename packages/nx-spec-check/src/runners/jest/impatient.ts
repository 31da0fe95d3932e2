import type { Circus } from '@jest/types';
import { cutDeadlock } from '../probe/deadlock.js';
import { hasPendingWork } from '../probe/pending.js';

/** One timer is Jest's limit for the test. */
const busy = () => hasPendingWork(1);

/**
 * Makes a test's body end at a deadlock, where Jest would wait for its timeout.
 * @param failed Ends it too. After a failure in a callback, Jest would wait as long for a `done` that never comes.
 */
export function impatient(body: Circus.TestFn, patience: number, failed: Promise<void>): Circus.TestFn {
  const run = body as (this: unknown, done?: (error?: unknown) => void) => unknown;
  const waitFor = (end: PromiseLike<unknown>) => cutDeadlock(Promise.race([end, failed]), patience, busy);
  if (/Generator/.test(body.constructor.name)) return body;
  if (body.length === 0) {
    return function (this: unknown) {
      const result = run.call(this) as PromiseLike<unknown> | undefined;
      return typeof result?.then === 'function' ? waitFor(result) : result;
    } as Circus.TestFn;
  }
  return function (this: unknown, done: (error?: unknown) => void) {
    const called = Promise.withResolvers<void>();
    let state: 'waiting' | 'ended' | 'cut' = 'waiting';
    const cut = (error?: unknown) => {
      if (state !== 'waiting') return;
      state = 'cut';
      done(error);
    };
    const end = () => {
      state = 'ended';
      called.resolve();
    };
    waitFor(called.promise).then(() => cut(), cut);
    try {
      return run.call(this, (error) => state === 'cut' || (end(), done(error)));
    } catch (error) {
      end();
      throw error;
    }
  } as Circus.TestFn;
}
