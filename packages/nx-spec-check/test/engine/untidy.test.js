import { expect, it } from 'vitest';
import { loadLog } from './load-log.js';
import { checkProject } from './project.js';

const PROBED = ['vitest', 'jest'];
const ALL = [...PROBED, 'mocha'];
const ADD = { 'src/add.js': `export const add = (a, b) => a + b;` };

it.for([...ALL.map((runner) => [runner, 'auto']), ...PROBED.map((runner) => [runner, 'stock'])])(
  'under %s and the %s engine, a test that fails before it tidies up earns later tests nothing',
  async ([runner, engine]) => {
    const { verdicts, criteria } = await checkProject(
      runner,
      {
        ...ADD,
        'test/add.test.js': `import assert from 'node:assert';
        import { add } from '../src/add.js';
        const open = [];
        const within = (check) => { open.push(1); check(); open.pop(); };
        it('AC-1 tidies up last', () => { open.push(1); assert.equal(add(1, 2), 3); open.pop(); });
        it('AC-2 checks nothing', () => { add(1, 2); assert.equal(open.length, 0); });
        it('AC-3 tidies up in a helper', () => within(() => assert.equal(add(1, 2), 3)));
        it('AC-4 checks nothing', () => { add(1, 2); assert.equal(open.length, 0); });
        it('AC-5 crashes first', () => { open.push(1); if (add(1, 2) !== 3) null.value; open.pop(); assert.ok(open); });
        it('AC-6 checks nothing', () => { add(1, 2); assert.equal(open.length, 0); });
        it('AC-6 has its turn when the first has passed', () => { assert.ok(add(1, 2) !== undefined); });
        it('AC-7 leaves it open', () => { open.push(1); assert.equal(add(1, 2), 3); open.pop(); });
        it('AC-8 would fall over it', () => { add(1, 2); if (open.length > 0) null.value; assert.ok(open); });`,
      },
      { config: { testRunner: runner }, engine },
    );
    const kills = Object.entries(criteria).map(([id, { cells }]) => [id, cells.asserted, cells.crashed]);
    expect(kills).toEqual([
      ['AC-1', 2, 0],
      ['AC-2', 0, 0],
      ['AC-3', 2, 0],
      ['AC-4', 0, 0],
      ['AC-5', 0, 2],
      ['AC-6', 1, 0],
      ['AC-7', 2, 0],
      ['AC-8', 0, 0],
    ]);
    expect(verdicts).toMatchObject({ 'AC-1': 'killed', 'AC-2': 'survived', 'AC-4': 'survived' });
  },
);

it.for(PROBED)('under %s, a spy, a clock or a broken afterEach changes no later result', async (runner) => {
  const { criteria } = await checkProject(runner, {
    ...ADD,
    'src/add.test.js': `import { add } from './add.js';
        it('AC-1 spies', () => {
          const spy = vi.spyOn(Math, 'abs').mockReturnValue(7);
          expect(add(1, 2)).toBe(3);
          spy.mockRestore();
        });
        it('AC-2 sees the spy', () => { add(1, 2); expect(Math.abs(-1)).toBeGreaterThan(0); });
        it('AC-3 stops the clock', () => { vi.useFakeTimers(); expect(add(1, 2)).toBe(3); vi.useRealTimers(); });
        it('AC-4 waits for it', async () => { add(1, 2); await new Promise((done) => setTimeout(done, 1)); expect(1).toBe(1); });
        let busy = false;
        describe('AC-5', () => {
          afterEach(() => { expect(add(1, 2)).toBe(3); busy = false; });
          it('is checked by a hook', () => { busy = true; expect(busy).toBe(true); });
        });
        it('AC-6 checks nothing', () => { add(1, 2); expect(busy).toBe(false); });`,
  });
  expect(criteria['AC-1'].cells.asserted).toBe(2);
  for (const id of ['AC-2', 'AC-4', 'AC-6']) expect([id, criteria[id].cells.unseen]).toEqual([id, 2]);
});

it.for(ALL)(
  'under %s, a hook that fails earns no assertion, in its own suite or a later one',
  async (runner) => {
    const { criteria } = await checkProject(
      runner,
      {
        ...ADD,
        'test/add.test.js': `import assert from 'node:assert';
        import { add } from '../src/add.js';
        let [sum, busy] = [0, false];
        const idle = () => { add(1, 2); assert.equal(busy, false); };
        describe('AC-1', () => {
          beforeEach(() => { busy = true; assert.equal(add(1, 2), 3); sum = 3; });
          afterEach(() => { assert.equal(sum, 3); busy = false; });
          it('is checked by a hook', () => { assert.ok(busy); });
        });
        describe('AC-2', () => { it('checks nothing', idle); });
        describe('AC-3', () => {
          (globalThis.afterAll ?? after)(() => { assert.equal(add(1, 2), 3); busy = false; });
          it('is checked by a last hook', () => { busy = true; assert.ok(busy); });
        });
        describe('AC-4', () => { it('checks nothing', idle); });`,
      },
      { config: { testRunner: runner } },
    );
    expect(Object.values(criteria).map(({ cells }) => cells.asserted)).toEqual([0, 0, 0, 0]);
    expect(criteria['AC-1'].cells.crashed).toBe(2);
  },
);

it.for(PROBED)('under %s, nothing left on disk, in a package or in a mock earns a kill', async (runner) => {
  const tests = (at, imports, [mess, tidy, check]) => `${imports}
      import { add } from './add.js';
      const answer = vi.fn(() => 0);
      it('AC-${at} tidies up last', () => { ${mess}; expect(add(1, 2)).toBe(3); ${tidy}; });
      it('AC-${at + 1} checks nothing', () => { add(1, 2); ${check}; });`;
  const { criteria } = await checkProject(
    runner,
    {
      ...ADD,
      'node_modules/settings/package.json': '{}',
      // It is too slow to be loaded for each job.
      'node_modules/settings/index.js': `for (const until = Date.now() + 100; Date.now() < until; ); exports.zone = 'utc';`,
      'src/disk.test.js': tests(1, `import fs from 'node:fs'; const lock = 'lock';`, [
        `fs.writeFileSync(lock, '')`,
        'fs.rmSync(lock)',
        'expect(fs.existsSync(lock)).toBe(false)',
      ]),
      'src/package.test.js': tests(3, `import settings from 'settings';`, [
        `settings.zone = 'cet'`,
        `settings.zone = 'utc'`,
        `expect(settings.zone).toBe('utc')`,
      ]),
      'src/mock.test.js': tests(5, '', [
        'answer.mockReturnValueOnce(1)',
        'expect(answer()).toBe(1)',
        'expect(answer()).toBe(0)',
      ]),
    },
    { concurrency: 1, spec: [1, 2, 3, 4, 5, 6].map((at) => `- AC-${at}: holds\n`).join('') },
  );
  expect(Object.values(criteria).map(({ cells }) => cells.asserted)).toEqual([2, 0, 2, 0, 2, 0]);
});

it.for(PROBED)('under %s, what a crash leaves costs its criterion no kill', async (runner) => {
  const { criteria } = await checkProject(runner, {
    ...ADD,
    'src/add.test.js': `import { add } from './add.js';
      it('AC-1 crashes', () => { vi.useFakeTimers(); if (add(1, 2) !== 3) null.value; vi.useRealTimers(); });
      it('AC-1 waits', async () => { await new Promise((done) => setTimeout(done, 1)); expect(add(1, 2)).toBe(3); });`,
  });
  expect(criteria['AC-1'].cells.asserted).toBe(2);
});

it.for(PROBED)(
  'under %s, a test that ends its process over what another left is run again',
  async (runner) => {
    const { criteria } = await checkProject(runner, {
      ...ADD,
      'src/add.test.js': `import { add } from './add.js';
        let busy = false;
        it('AC-1 tidies up last', () => { busy = true; expect(add(1, 2)).toBe(3); busy = false; });
        it('AC-2 checks nothing', () => { add(1, 2); if (busy) process.kill(process.pid, 'SIGKILL'); expect(1).toBe(1); });`,
    });
    expect(criteria['AC-1'].cells.asserted).toBe(2);
    expect(criteria['AC-2'].cells.unseen).toBe(2);
  },
);

it.for(ALL)('under %s, a test with only checks left costs no further load', async (runner) => {
  const loads = async (tail) => {
    const log = loadLog();
    const test = (id) => `it('${id} adds', () => { add(0, 0); assert.equal(add(1, 2), 3); ${tail} });`;
    const { criteria } = await checkProject(
      runner,
      {
        ...ADD,
        'test/add.test.js': `import assert from 'node:assert';
          import { appendFileSync } from 'node:fs';
          import { add } from '../src/add.js';
          if (add(1, 2) === -1) appendFileSync(${log.literal}, '.');
          ${['AC-1', 'AC-2', 'AC-3'].map(test).join('\n')}`,
      },
      { config: { testRunner: runner }, concurrency: 1 },
    );
    expect(Object.values(criteria).map(({ cells }) => cells.asserted)).toEqual([2, 2, 2]);
    return log.count();
  };
  expect(await loads('add(0, 0);')).toBe(3 * (await loads('')));
});
