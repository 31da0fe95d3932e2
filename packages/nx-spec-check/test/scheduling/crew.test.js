import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Campaign } from '../../src/stryker/campaign.js';
import { Channel } from '../../src/stryker/channel.js';
import { Crew } from '../../src/stryker/crew.js';

const { signal } = new AbortController();

function setUp(size) {
  const engines = [];
  const open = async (seat) => {
    const engine = { seat, closed: false, close: async () => void (engine.closed = true) };
    engines.push(engine);
    return engine;
  };
  return { engines, crew: new Crew(open, size) };
}

it('lets as many engines work as the share of the cores allows just then', async () => {
  let size = 3;
  const { crew } = setUp(() => size);
  const mostAtOnce = async () => {
    const busy = new Set();
    const work = async (engine) => {
      expect(busy).not.toContain(engine);
      const count = busy.add(engine).size;
      await setImmediate();
      busy.delete(engine);
      return count;
    };
    return Math.max(...(await Promise.all(Array.from({ length: 9 }, () => crew.borrow(work, signal)))));
  };
  expect(await mostAtOnce()).toBe(3);
  size = 1;
  expect(await mostAtOnce()).toBe(1);
  size = 4;
  expect(await mostAtOnce()).toBe(4);
});

it('replaces an engine whose work fails or is called off', async () => {
  const { crew, engines } = setUp(() => 1);
  await expect(crew.borrow(() => Promise.reject(new Error('fell')), signal)).rejects.toThrow('fell');
  const control = new AbortController();
  const hanging = crew.borrow(() => new Promise(() => control.abort(new Error('off'))), control.signal);
  await expect(hanging).rejects.toThrow('off');
  expect(await crew.borrow(async ({ seat }) => seat, signal)).toBe(0);
  expect(engines.map(({ closed }) => closed)).toEqual([true, true, false]);
  await crew.close();
  expect(engines[2].closed).toBe(true);
});

it('starts no work that was called off while it waited, and ends only when every engine has closed', async () => {
  const events = [];
  const close = async () => (await setImmediate(), events.push('closed'));
  const crew = new Crew(
    async () => ({ close }),
    () => 1,
  );
  const control = new AbortController();
  const hang = () => new Promise(() => events.push('began'));
  const jobs = Promise.allSettled([crew.borrow(hang, control.signal), crew.borrow(hang, control.signal)]);
  await setImmediate();
  control.abort();
  await Promise.resolve();
  await crew.close();
  expect(events).toEqual(['began', 'closed']);
  expect(await jobs).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  expect(events).toEqual(['began', 'closed']);
});

it('gives all the work to seat 0 once it has shrunk to one', async () => {
  let size = 2;
  const { crew } = setUp(() => size);
  const seatOf = () => crew.borrow(async ({ seat }) => seat, signal);
  expect(await Promise.all([seatOf(), seatOf()])).toEqual([0, 1]);
  size = 1;
  expect(await seatOf()).toBe(0);
  const [, next] = await Promise.all([crew.dismiss(), seatOf()]);
  expect(next).toBe(0);
});

describe('while tests sleep', () => {
  /** A crew of one, with seats for three, whose engine is at work and has been found asleep at these times. */
  async function afterNaps(times) {
    const clock = vi.spyOn(performance, 'now');
    onTestFinished(() => clock.mockRestore());
    const engines = [];
    const open = (seat, news) => {
      const { promise, resolve } = Promise.withResolvers();
      engines.push({ seat, ...news, start: () => (resolve(engines[seat]), setImmediate()) });
      return promise;
    };
    const crew = new Crew(
      open,
      () => 1,
      () => 3,
    );
    const began = [];
    const work = () => void crew.borrow(({ seat }) => new Promise(() => began.push(seat)), signal, true);
    work();
    await engines[0].start();
    for (const time of times) {
      clock.mockReturnValue(time);
      engines[0].rest(true);
    }
    return { crew, engines, began, work };
  }
  const every = (ms, length) => Array.from({ length }, (_, at) => at * ms);

  it.for([
    ['briefly', every(100, 4), 1],
    ['now and then', every(300, 50), 1],
    ['for half a second', every(100, 5), 2],
    ['on and on', every(100, 50), 3],
  ])('%s, has as many engines as pay off and have a seat', async ([, times, count]) => {
    expect((await afterNaps(times)).engines).toHaveLength(count);
  });

  it('gives a started relief engine the core of a sleeper, and of nobody else', async () => {
    const { engines, began, work } = await afterNaps(every(100, 10));
    work();
    work();
    await engines[2].start();
    expect(began).toEqual([0, 2]);
    await engines[1].start();
    engines[0].rest(false);
    engines[2].rest(true);
    await setImmediate();
    expect(began).toEqual([0, 2]);
    engines[0].rest(true);
    await setImmediate();
    expect(began).toEqual([0, 2, 1]);
  });

  it('ends without waiting for a relief engine that is still starting', async () => {
    const { crew, engines } = await afterNaps(every(100, 5));
    const ended = Promise.all([crew.dismiss(), crew.close()]).then(() => 'ended');
    expect([engines.length, await Promise.race([ended, setImmediate('waiting')])]).toEqual([2, 'ended']);
  });

  it('frees the seat of a relief engine that could not start, once the share has grown', async () => {
    let size = 1;
    const seats = [];
    const open = async (seat, { rest }) => {
      if (seats.push(seat) === 2) throw new Error('no start');
      return { seat, rest, close: async () => {} };
    };
    const crew = new Crew(
      open,
      () => size,
      () => 2,
    );
    await crew.borrow(async ({ rest }) => every(100, 5).forEach(() => rest(true)), signal);
    await setImmediate();
    size = 2;
    const pair = () => Promise.allSettled([0, 1].map(() => crew.borrow(() => setImmediate(), signal)));
    for (let round = 0; round < 3; round++) await pair();
    expect(seats).toEqual([0, 1, 1]);
  });

  it('gives no more relief once a test has reached out', async () => {
    const { engines, began, work } = await afterNaps(every(100, 5));
    await engines[1].start();
    engines[0].reachOut();
    work();
    for (let naps = 0; naps < 10; naps++) engines[0].rest(true);
    await setImmediate();
    expect([began, engines.length]).toEqual([[0], 2]);
  });

  it.for([
    ['keeps the trials of the relief', false, ['a', 'b'], ['asserted', 'asserted']],
    [
      'repeats the trials that had company when a test reached out',
      true,
      ['a', 'b', 'a', 'b'],
      ['missed', 'missed'],
    ],
  ])('%s', async ([, reaches, runs, kinds]) => {
    const folder = mkdtempSync(join(tmpdir(), 'crew-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [began, together] = [[], Promise.withResolvers()];
    const open = async (_, { rest, reachOut }) => ({
      async trial({ mutant }) {
        const early = began.push(mutant.id) <= 2;
        for (let naps = 0; naps < 5; naps++) rest(true);
        if (began.length === 2) together.resolve();
        await together.promise;
        if (reaches) reachOut();
        const cells = [{ test: 0, kind: early ? 'asserted' : 'missed' }];
        const reachedOut = early && reaches ? ['file'] : [];
        return { cells, flaky: early ? [0] : [], inputs: early ? { file: [mutant.id] } : {}, reachedOut };
      },
    });
    const channel = new Channel(folder);
    const campaign = new Campaign(
      new Crew(
        open,
        () => 1,
        () => 2,
      ),
      channel,
    );
    const trials = await Promise.all(['a', 'b'].map((id) => campaign.trial({ mutant: { id } }, signal)));
    expect(began).toEqual(runs);
    expect(trials.map(({ cells }) => cells[0].kind)).toEqual(kinds);
    expect([...channel.readTrials().values()]).toEqual(
      ['a', 'b'].map((id, at) => ({
        cells: [{ test: 0, kind: kinds[at] }],
        flaky: reaches ? [] : [0],
        inputs: { file: [id] },
        reachedOut: reaches ? ['file'] : [],
      })),
    );
  });
});
