import { expect, it } from 'vitest';
import { Hurry } from '../../src/runners/jest/hurry.js';
import { noteOwnPipes } from '../../src/runners/probe/pending.js';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Hurries a test that slept for this long in the survey. */
function hurryFor(ms) {
  noteOwnPipes();
  return new Hurry({ job: { sleeps: { 0: ms } }, runningTest: 0 }, { Date, Intl, process: {} });
}

it('does not vouch for a fifth tick in a sleep of five intervals, which true time hardly gives', async () => {
  const rounds = [];
  while (rounds.length < 20) {
    const hurry = hurryFor(200);
    let ticks = 0;
    const interval = setInterval(() => ticks++, 40);
    await sleep(200);
    clearInterval(interval);
    hurry.finish();
    rounds.push({ ticks, ...hurry.outcome });
  }
  expect(rounds.some(({ skipped }) => skipped[0] > 0)).toBe(true);
  expect(rounds.filter(({ ticks, noticed }) => ticks > 4 && !noticed)).toEqual([]);
});

it('has more than their sum gone by after many sleeps, as true time has', async () => {
  const rounds = [];
  while (rounds.length < 15) {
    const hurry = hurryFor(505);
    const start = Date.now();
    for (let left = 10; left > 0; left--) await sleep(50);
    const age = Date.now() - start;
    hurry.finish();
    rounds.push({ age, ...hurry.outcome });
  }
  const hurried = rounds.filter(({ skipped }) => skipped[0] > 200);
  expect(hurried).not.toEqual([]);
  expect(hurried.filter(({ age }) => age <= 500)).toEqual([]);
});

it('skips no part of a sleep that is longer than in the survey', async () => {
  const hurry = hurryFor(200);
  await sleep(600);
  hurry.finish();
  expect(hurry.outcome).toEqual({ skipped: {}, noticed: false });
});
