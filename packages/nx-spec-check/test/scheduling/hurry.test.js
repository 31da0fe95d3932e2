import { expect, it } from 'vitest';
import { Hurry } from '../../src/runners/jest/hurry.js';
import { noteOwnPipes } from '../../src/runners/probe/pending.js';

it('does not vouch for a fifth tick in a sleep of five intervals, which true time hardly gives', async () => {
  noteOwnPipes();
  const rounds = [];
  while (rounds.length < 20) {
    const hurry = new Hurry({ job: { sleeps: { 0: 200 } }, runningTest: 0 }, { Date, Intl, process: {} });
    let ticks = 0;
    const interval = setInterval(() => ticks++, 40);
    await new Promise((resolve) => setTimeout(resolve, 200));
    clearInterval(interval);
    rounds.push({ ticks, ...hurry.finish() });
  }
  expect(rounds.some(({ skipped }) => skipped[0] > 0)).toBe(true);
  expect(rounds.filter(({ ticks, noticed }) => ticks > 4 && !noticed)).toEqual([]);
});
