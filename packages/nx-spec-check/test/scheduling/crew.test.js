import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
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
