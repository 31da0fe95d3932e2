import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { withProgress } from '../../src/checks/progress.js';
import { renderProgress } from '../../src/report/progress.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers().unstubAllEnvs());

async function written(isTTY) {
  const chunks = [];
  const work = async (onProgress) => {
    vi.advanceTimersByTime(10_000);
    onProgress(0, 100);
    vi.advanceTimersByTime(9_000);
    onProgress(20, 100);
    vi.advanceTimersByTime(1_000);
  };
  await withProgress('cart', work, { isTTY, write: (text) => chunks.push(text) });
  vi.advanceTimersByTime(60_000);
  return chunks;
}

it.each([false, true])(
  'writes plain lines in CI, and leaves the start-up out of the time left',
  async (isTTY) => {
    vi.stubEnv('CI', 'true');
    expect(await written(isTTY)).toEqual([
      'cart: running the tests without mutants\n',
      'cart: 20 of 100 mutants (20%), about 40 s left\n',
    ]);
  },
);

it('redraws one line of a terminal, and erases it at the end', async () => {
  vi.stubEnv('CI', undefined);
  expect((await written(true)).slice(-2)).toEqual([
    '\r\x1b[2Kcart: 20 of 100 mutants (20%), about 40 s left',
    '\r\x1b[2K',
  ]);
});

it.each([
  [0, ''],
  [0.1, ', about 17 min left'],
  [0.01, ', about 2 h 45 min left'],
])('tells the time left at %d mutants a second', (rate, left) => {
  expect(renderProgress('a', 1, 100, rate)).toBe(`a: 1 of 100 mutants (1%)${left}`);
});
