import { expect, it } from 'vitest';
import { loadLog } from './load-log.js';
import { checkProject } from './project.js';

const PROBED = ['vitest', 'jest'];
const ALL = [...PROBED, 'mocha'];
/** It gets no probe. */
const CUSTOM = 'vitest with a custom runner';
const CUSTOM_FILES = {
  'runner.mjs': `import * as vitest from 'vitest';
    const runners = 'vitest/runners';
    export default vitest.TestRunner ?? (await import(runners)).VitestTestRunner;`,
  'vitest.config.mjs': `export default { test: { globals: true, runner: './runner.mjs' } };`,
};

/** The mutants of `add` give `undefined` and -1. */
async function cellsOf(way, tests, options) {
  const runner = way === CUSTOM ? 'vitest' : way;
  const { criteria } = await checkProject(
    runner,
    {
      ...(way === CUSTOM && CUSTOM_FILES),
      'src/add.js': 'export function add(a, b) { return a + b; }',
      'test/add.test.js': `import assert from 'node:assert';
        import fs from 'node:fs';
        import { add } from '../src/add.js';
        const [first, last] = [globalThis.beforeAll ?? before, globalThis.afterAll ?? after];
        ${tests}`,
    },
    { config: { testRunner: runner, timeoutMS: 1000 }, concurrency: 1, ...options },
  );
  return Object.values(criteria).map(({ cells }) => cells);
}

const asserted = (cells) => cells.map((each) => each.asserted);

it.for(ALL)('under %s, a file left by a test that hung or died earns no kill', async (runner) => {
  const cells = await cellsOf(
    runner,
    `const lock = () => fs.writeFileSync('lock', '');
    afterEach(() => fs.rmSync('lock', { force: true }));
    it('AC-1 spins', () => { lock(); if (add(1, 2) === -1) for (;;); assert.ok(fs); });
    it('AC-2 checks nothing', () => { add(1, 2); assert.equal(fs.existsSync('lock'), false); });
    it('AC-3 dies', () => { lock(); if (!add(1, 2)) process.kill(process.pid, 'SIGKILL'); assert.ok(fs); });
    it('AC-4 checks nothing', () => { add(1, 2); assert.equal(fs.existsSync('lock'), false); });
    it('AC-5 checks the sum', () => { assert.notEqual(add(1, 2), -1); });`,
  );
  expect(asserted(cells)).toEqual([0, 0, 0, 0, 1]);
});

const LOCKS = `const lock = () => fs.writeFileSync('lock', '');
  const unlock = () => { assert.equal(add(1, 2), 3); fs.rmSync('lock'); };
  const idle = () => { add(1, 2); assert.equal(fs.existsSync('lock'), false); };`;

it.for([...ALL, CUSTOM])('under %s, a file left by a failed test adds no kill', async (way) => {
  const cells = await cellsOf(
    way,
    `${LOCKS}
    it('AC-1 tidies up last', () => { lock(); unlock(); });
    it('AC-2 checks nothing', idle);
    it('AC-3 sees one mutant', () => { assert.ok(add(1, 2)); idle(); });
    it('AC-4 sees the other', () => { assert.notEqual(add(1, 2), -1); idle(); });`,
  );
  expect(asserted(cells)).toEqual([2, 0, 1, 1]);
});

it.for([...ALL, CUSTOM])('under %s, a file left by a failed hook earns no kill', async (way) => {
  const cells = await cellsOf(
    way,
    `${LOCKS}
    describe('outer', () => {
      first(() => { lock(); unlock(); });
      describe('AC-1', () => { it('has a first hook', () => { assert.ok(fs); }); });
    });
    describe('AC-2', () => { it('checks nothing', idle); });
    describe('AC-3', () => {
      last(unlock);
      it('has a last hook', () => { lock(); assert.ok(fs); });
      it('has it too', () => { lock(); assert.ok(fs); });
    });
    describe('AC-4', () => { it('checks nothing', idle); });
    describe('AC-5', () => { it('checks the sum', () => { assert.equal(add(1, 2), 3); }); });`,
  );
  expect(asserted(cells)).toEqual([0, 0, 0, 0, 2]);
});

it.for([...[...ALL, CUSTOM].map((way) => [way, 'auto']), ...PROBED.map((runner) => [runner, 'stock'])])(
  'under %s and the %s engine, tests that need each other earn only their own kills',
  async ([way, engine]) => {
    const cells = await cellsOf(
      way,
      `let sum, user, order;
      it('AC-1 makes a user last', () => { sum = add(1, 2); assert.equal(sum, 3); user = {}; });
      it('AC-2 only needs the user', () => { add(1, 2); assert.ok(user); });
      it('AC-3 compares the code with itself', () => { assert.equal(add(1, 2), sum); });
      it('AC-4 orders', () => { order = add(1, 2); assert.ok(fs); });
      it('AC-5 checks the order', () => { assert.equal(order, 3); });`,
      { engine },
    );
    expect(asserted(cells)).toEqual([2, 0, 0, 0, 2]);
    expect(cells.map(({ crashed }) => crashed)).toEqual([0, 2, 0, 0, 0]);
  },
);

it.for(ALL)('under %s, a test that needs one that hung earns nothing by that', async (runner) => {
  const cells = await cellsOf(
    runner,
    `let user;
    it('AC-1 spins', () => { if (add(1, 2) === -1) for (;;); user = {}; assert.ok(user); });
    it('AC-2 only needs the user', () => { add(1, 2); assert.ok(user); });
    it('AC-3 needs nobody', () => { assert.equal(add(1, 2), 3); });`,
  );
  expect(asserted(cells)).toEqual([0, 0, 2]);
});

it.for(ALL)('under %s, a test that needs a failed hook earns nothing by that', async (runner) => {
  const cells = await cellsOf(
    runner,
    `let user;
    describe('AC-1', () => {
      first(() => { assert.equal(add(1, 2), 3); user = {}; });
      it('has a hook', () => { assert.ok(user); });
      it('has it too', () => { assert.ok(user); });
    });
    describe('AC-2', () => { it('only needs the user', () => { add(1, 2); assert.ok(user); }); });
    describe('AC-3', () => { it('needs nobody', () => { assert.equal(add(1, 2), 3); }); });`,
  );
  expect(asserted(cells)).toEqual([0, 0, 2]);
});

it.for(PROBED)('under %s, a value that changes for want of a failed test is no miss', async (runner) => {
  const cells = await cellsOf(
    runner,
    `let [made, user] = [0];
    it('AC-1 counts last', () => { expect(add(1, 2)).toBe(3); made++; user = {}; });
    it('AC-2 sees the count', () => { add(1, 2); expect(made).toBeLessThan(5); });
    it('AC-3 lets a wrong sum pass', () => { expect(add(1, 2)).not.toBe(0); });
    it('AC-4 needs the user', () => { expect(user).toEqual({}); });`,
  );
  expect(cells.map(({ missed }) => missed)).toEqual([0, 0, 2, 0]);
});

it.for([...ALL, CUSTOM])(
  'under %s, a test that needs an uncited one earns only its own kills',
  async (way) => {
    const cells = await cellsOf(
      way,
      `let user;
    it('makes a user', () => { user = { age: 3 }; });
    it('AC-1 only needs the user', () => { add(1, 2); assert.ok(user); });
    it('AC-2 checks a sum', () => { assert.ok(user); assert.notEqual(add(1, 2), -1); });`,
    );
    expect(asserted(cells)).toEqual([0, 1]);
  },
);

it.for([
  [
    'a first hook',
    `beforeEach(() => { expect(add(1, 2)).toBe(3); }); it('AC-1', () => { expect(1).toBe(1); });`,
    0,
  ],
  [
    'a last hook',
    `afterEach(() => { expect(add(1, 2)).toBe(3); }); it('AC-1', () => { expect(1).toBe(1); });`,
    0,
  ],
  [
    'a last hook, tried twice',
    `afterEach(() => { expect(add(1, 2)).toBe(3); }); it('AC-1', { retry: 1 }, () => { expect(1).toBe(1); });`,
    0,
  ],
  ['a crash', `it('AC-1', () => { JSON.parse(add(1, 2) === 3 ? '1' : '{'); expect(1).toBe(1); });`, 0],
  ['a test', `describe('AC-1', () => { it('adds', () => { expect(add(1, 2)).toBe(3); }); });`, 2],
])(`under ${CUSTOM}, only a test's own assertion counts: %s`, async ([, tests, kills]) => {
  expect(await cellsOf(CUSTOM, tests)).toMatchObject([{ asserted: kills, crashed: 2 - kills }]);
});

it.for([...ALL, CUSTOM])('under %s, an error that a test only made is no assertion', async (way) => {
  const cells = await cellsOf(
    way,
    `it('AC-1 hands it over', async () => { if (add(1, 2) !== 3) await Promise.reject(new Error('down')); assert.ok(fs); });
    it('AC-2 throws it', () => { if (add(1, 2) !== 3) throw new Error('wrong'); assert.ok(fs); });`,
  );
  expect(asserted(cells)).toEqual([0, way === CUSTOM ? 0 : 2]);
});

it.for(ALL)('under %s, a test keeps its kills where it can do without the stopped one', async (runner) => {
  const cells = await cellsOf(
    runner,
    `let user; const rows = [];
    const is = globalThis.expect ? (a, b) => expect(a).toBe(b) : assert.equal;
    it('AC-1 makes a user first', () => { user = {}; assert.equal(add(1, 2), 3); });
    it('AC-2 adds a row last', () => { assert.equal(add(1, 2), 3); rows.push(1); });
    it('AC-3 takes the rows as they are', () => { assert.ok(user); is(add(rows.length, 1), rows.length + 1); });`,
  );
  expect(asserted(cells)).toEqual([2, 2, 2]);
});

it('under vitest, what a stray rejection leaves earns a later test nothing', async () => {
  const cells = await cellsOf(
    'vitest',
    `let busy, user;
    const work = async () => { if (add(1, 2) !== 3) throw new Error('wrong'); };
    it('AC-1 does not await', async () => {
      [busy, user] = [true, {}];
      void work().then(() => { busy = false; });
      await new Promise((done) => setTimeout(done, 5));
      assert.ok(user);
    });
    it('AC-2 checks nothing', () => { add(1, 2); assert.ok(user); assert.equal(busy, false); });`,
  );
  expect(asserted(cells)).toEqual([0, 0]);
});

it.for(PROBED)('under %s, a failed hook costs as many loads for one test as for six', async (runner) => {
  const loads = async (count) => {
    const log = loadLog();
    const tests = (from) =>
      Array.from({ length: count }, (_, at) => `it('AC-${from + at}', () => { assert.ok(user); });`).join('');
    await cellsOf(
      runner,
      `let user;
      if (add(1, 2) === -1) fs.appendFileSync(${log.literal}, '.');
      it('makes a user', () => { user = {}; });
      describe('one', () => { first(() => { assert.equal(add(1, 2), 3); }); ${tests(10)} });
      describe('other', () => { last(() => { assert.equal(add(1, 2), 3); }); ${tests(20)} });
      it('AC-30', () => { assert.equal(add(1, 2), 3); });`,
    );
    return log.count();
  };
  expect(await loads(6)).toBe(await loads(1));
});
