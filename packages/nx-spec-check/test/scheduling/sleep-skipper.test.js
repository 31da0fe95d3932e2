import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { SleepSkipper } from '../../src/stryker/probed/sleeps.js';

beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => vi.useRealTimers());

/**
 * Runs jobs of one test that sleeps for 100 ms, and of which a try takes 30.
 * @returns For each job, `s` for a try that skips, `t` for a run that tidies up and `f` for a run in full.
 */
async function attemptsFor(jobs) {
  const skipper = new SleepSkipper();
  const all = [];
  for (const {
    control,
    cut,
    status = 'passed',
    noticed = false,
    reachedOut = false,
    able = true,
    skipped = { 0: 95 },
  } of jobs) {
    let attempts = '';
    const job = { file: 'a', mutant: control ? undefined : '1', tests: [{ index: 0 }], sleeps: { 0: 100 } };
    await skipper.run(job, async ({ sleeps, tests }) => {
      attempts += sleeps ? 's' : tests === job.tests ? 'f' : 't';
      vi.advanceTimersByTime(30);
      if (cut) return { done: [], reachedOut, cut };
      const hurried = sleeps && able ? { skipped, noticed } : undefined;
      return { done: [{ index: 0, status }], reachedOut, result: { inputs: [], hurried } };
    });
    all.push(attempts);
  }
  return all;
}

const KILL = { status: 'asserted' };

it('repeats kills in full, and goes on skipping after them', async () => {
  expect(await attemptsFor([KILL, KILL, KILL, {}])).toEqual(['stf', 'stf', 'stf', 's']);
});

it('gives up on a test once its tries have cost twice its time, beyond what they saved', async () => {
  const tries = async (first) =>
    (await attemptsFor([...first, ...Array(20).fill({ noticed: true })])).filter((each) => each === 'stf');
  expect(await tries([])).toHaveLength(4);
  expect(await tries([{}])).toHaveLength(5);
});

it("takes a control's failure as it is and tries no more, unless the test met the true time", async () => {
  const control = { ...KILL, control: true };
  expect(await attemptsFor([{ ...control, noticed: true }, control, {}])).toEqual(['stf', 's', 'f']);
});

it('repeats no job that has reached out where nothing could be skipped', async () => {
  const [unable, hang] = [{ able: false, reachedOut: true }, { cut: { status: 'timed-out' } }];
  const jobs = [{ ...KILL, ...unable }, { ...hang, ...unable }, hang];
  expect(await attemptsFor(jobs)).toEqual(['s', 's', 'sf']);
});

it('takes no kill from a try, even one that is said to have reached out', async () => {
  expect(await attemptsFor([{ ...KILL, reachedOut: true }])).toEqual(['stf']);
});

it('tidies up after a test that hung in a try, but not after one that failed before any skip', async () => {
  const hang = { cut: { status: 'timed-out', tests: [0] } };
  expect(await attemptsFor([hang, { ...KILL, skipped: {} }])).toEqual(['stf', 'sf']);
});
