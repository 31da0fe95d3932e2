import { expect, it } from 'vitest';
import { checkProject } from './project.js';

const PROBED = ['vitest', 'jest'];
const ALL = [...PROBED, 'mocha'];

/** The mutants of `add` give `undefined` and -1. */
async function cellsOf(runner, tests, options) {
  const { criteria } = await checkProject(
    runner,
    {
      'src/add.js': 'export function add(a, b) { return a + b; }',
      'test/add.test.js': `import assert from 'node:assert';
        import fs from 'node:fs';
        import { add } from '../src/add.js';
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

it.for(ALL)('under %s, a file left by a failed test or hook earns no kill', async (runner) => {
  const cells = await cellsOf(
    runner,
    `const locked = () => { fs.writeFileSync('lock', ''); assert.equal(add(1, 2), 3); fs.rmSync('lock'); };
    const idle = () => { add(1, 2); assert.equal(fs.existsSync('lock'), false); };
    describe('AC-1', () => { it('tidies up last', locked); });
    describe('AC-2', () => { it('checks nothing', idle); });
    describe('AC-3', () => { (globalThis.beforeAll ?? before)(locked); it('has a hook', () => { assert.ok(fs); }); });
    describe('AC-4', () => { it('checks nothing', idle); });`,
  );
  expect(asserted(cells)).toEqual([2, 0, 0, 0]);
});

const CHAIN = `let user, order;
  it('AC-1 makes a user last', () => { assert.equal(add(1, 2), 3); user = { age: 3 }; });
  it('AC-2 only needs the user', () => { add(1, 2); assert.ok(user); });
  it('AC-3 checks a sum, and orders', () => { assert.ok(user); assert.equal(add(user.age, 1), 4); order = 1; });
  it('AC-4 only needs the order', () => { add(1, 2); assert.ok(order); });
  it('AC-5 checks a sum too', () => { assert.ok(order); assert.notEqual(add(order, 2), -1); });`;

it.for(PROBED.flatMap((runner) => ['auto', 'stock'].map((engine) => [runner, engine])))(
  'under %s and the %s engine, tests that need each other earn only their own kills',
  async ([runner, engine]) => {
    const cells = await cellsOf(runner, CHAIN, { engine });
    expect(asserted(cells)).toEqual([2, 0, 2, 0, 1]);
    expect(cells.map(({ crashed }) => crashed)).toEqual([0, 0, 0, 0, 0]);
  },
);

it('under mocha, a test that needs a failed one earns no assertion', async () => {
  expect(asserted(await cellsOf('mocha', CHAIN))).toEqual([2, 0, 0, 0, 0]);
});

it.for(ALL)('under %s, a test that needs one that hung earns nothing by that', async (runner) => {
  const cells = await cellsOf(
    runner,
    `let user;
    it('AC-1 spins', () => { if (add(1, 2) === -1) for (;;); user = {}; assert.ok(user); });
    it('AC-2 only needs the user', () => { add(1, 2); assert.ok(user); });`,
  );
  expect(asserted(cells)).toEqual([0, 0]);
});

it.for(PROBED)(
  'under %s, a test may check what an earlier one made, past a hook that failed',
  async (runner) => {
    const cells = await cellsOf(
      runner,
      `let sum, user;
    it('AC-1 makes a sum', () => { sum = add(1, 2); assert.ok(fs); });
    describe('AC-2', () => {
      beforeAll(() => { assert.equal(add(1, 2), 3); user = {}; });
      it('has a hook', () => { assert.ok(user); });
    });
    it('AC-3 only needs the user', () => { add(1, 2); assert.ok(user); });
    it('AC-4 checks the sum', () => { assert.ok(user); assert.equal(sum, 3); });`,
    );
    expect(asserted(cells)).toEqual([0, 0, 0, 2]);
  },
);

it.for(PROBED)('under %s, what a mutant did on load earns a needy test no assertion', async (runner) => {
  const cells = await cellsOf(
    runner,
    `let user, order;
    const sum = add(1, 2);
    it('AC-1 spins', () => { if (sum === -1) for (;;); order = {}; assert.ok(order); });
    it('AC-2 makes a user last', () => { assert.ok(order); assert.equal(sum, 3); user = {}; });
    it('AC-3 only needs the user', () => { assert.ok(user); });`,
  );
  expect(cells).toMatchObject([
    { asserted: 0, timedOut: 1 },
    { asserted: 1, timedOut: 1 },
    { asserted: 0, crashed: 1, timedOut: 1 },
  ]);
});

it.for(ALL)('under %s, a test that needs one without a citation earns only its own kills', async (runner) => {
  const cells = await cellsOf(
    runner,
    `let user;
    it('makes a user', () => { user = { age: 3 }; });
    it('AC-1 only needs the user', () => { add(1, 2); assert.ok(user); });
    it('AC-2 checks a sum', () => { assert.ok(user); assert.notEqual(add(1, 2), -1); });`,
  );
  expect(asserted(cells)).toEqual([0, 1]);
});
