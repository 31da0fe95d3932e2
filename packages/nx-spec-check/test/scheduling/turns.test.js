import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Turns } from '../../src/runners/outcomes/turns.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Each turn takes 10 ms, and the others wait 100 ms for one that is missing. */
function setUp() {
  const turns = new Turns(100);
  const began = [];
  const start = Date.now();
  const join = (number) =>
    turns.join(number, () => {
      began.push([number, Date.now() - start]);
      return new Promise((resolve) => setTimeout(resolve, 10));
    });
  return { join, began };
}

it('gives one turn at a time, by number and not by arrival', async () => {
  const { join, began } = setUp();
  [3, 2].forEach(join);
  await vi.advanceTimersByTimeAsync(50);
  join(1);
  await vi.runAllTimersAsync();
  expect(began).toEqual([
    [1, 50],
    [2, 60],
    [3, 70],
  ]);
});

it('goes on without a number that does not come, and lets it in if it comes after all', async () => {
  const { join, began } = setUp();
  join(2);
  await vi.advanceTimersByTimeAsync(105);
  [3, 1].forEach(join);
  await vi.runAllTimersAsync();
  expect(began).toEqual([
    [2, 100],
    [1, 110],
    [3, 120],
  ]);
});
