import { expect, it } from 'vitest';
import { loadLog } from './load-log.js';
import { ALL, asserted, cellsOf, CUSTOM, PROBED } from './one-sum.js';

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

it.for(['vitest', 'mocha', CUSTOM])(
  'under %s, what a stray rejection leaves earns a later test nothing',
  async (way) => {
    const cells = await cellsOf(
      way,
      `let busy, user;
    const work = async () => { if (add(1, 2) !== 3) throw new Error('wrong'); };
    it('AC-1 does not await', async () => {
      [busy, user] = [true, {}];
      void work().then(() => { busy = false; });
      await new Promise((done) => setTimeout(done, 5));
      assert.ok(user);
    });
    it('AC-2 checks nothing', () => { add(1, 2); assert.ok(user); assert.equal(busy, false); });
    it('AC-3 checks the sum', () => { assert.equal(add(1, 2), 3); });`,
    );
    expect(asserted(cells)).toEqual([0, 0, 2]);
  },
);

it.for(['jest', 'mocha'])(
  'under %s, a check that outlives its test earns the next one nothing',
  async (runner) => {
    const cells = await cellsOf(
      runner,
      `it('AC-1 does not wait', () => { const sum = add(1, 2); setTimeout(() => assert.equal(sum, 3), 40); });
    it('AC-2 only waits', (done) => { add(1, 2); setTimeout(done, 80); });
    it('AC-3 waits for its check', (done) => { setTimeout(() => { assert.equal(add(1, 2), 3); done(); }); });`,
    );
    expect(asserted(cells).slice(1)).toEqual([0, 2]);
  },
);

it.for(ALL)('under %s, a test that passes beside the others earns nothing without them', async (runner) => {
  const cells = await cellsOf(
    runner,
    `let [fee, user, waived] = [2];
    it('makes a user', () => { user = {}; });
    it('AC-1 waives the fee', () => { fee = 0; assert.equal(add(1, 2), 3); waived = true; });
    it('AC-2 needs that', () => { add(1, 2); assert.ok(waived); });
    it('AC-3 adds no fee', () => { assert.ok(user); assert.equal(add(10, fee) ?? 10 + fee, 10 + fee); });`,
  );
  expect(asserted(cells)).toEqual([2, 0, 0]);
});

it.for([...ALL, CUSTOM])('under %s, tests keep their kills when a failure trips their hook', async (way) => {
  const cells = await cellsOf(
    way,
    `let busy = false;
    describe('one', () => { it('AC-1 tidies up last', () => { busy = true; assert.equal(add(1, 2), 3); busy = false; }); });
    describe('other', () => {
      beforeEach(() => { if (busy) throw new Error('busy'); });
      it('AC-2 checks a sum', () => { assert.equal(add(1, 2), 3); });
      it('AC-3 checks another', () => { assert.equal(add(2, 2), 4); });
    });`,
  );
  expect(asserted(cells)).toEqual([2, 2, 2]);
});

it.for([...ALL, CUSTOM])(
  'under %s, a test that needs another hides no kill of its criterion',
  async (way) => {
    const cells = await cellsOf(
      way,
      `let user;
    it('AC-1 makes a user last', () => { assert.equal(add(1, 2), 3); user = {}; });
    it('AC-2 needs the user', () => { assert.ok(user); add(1, 2); });
    it('AC-2 checks a sum', () => { assert.equal(add(2, 2), 4); });`,
    );
    expect(asserted(cells)).toEqual([2, 2]);
  },
);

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

it('under jest, a snapshot that differs stops nothing that a later test needs', async () => {
  const cells = await cellsOf(
    'jest',
    `let sum;
    afterEach(() => {});
    it('AC-1 makes a sum', () => { sum = add(1, 2); expect(sum).toMatchInlineSnapshot(\`3\`); });
    it('AC-2 adds to it', () => { expect(add(sum, 1)).toBe(4); });`,
  );
  expect(asserted(cells)).toEqual([2, 2]);
});

it.for(['jest', 'mocha'])(
  "under %s, a check in the callback of a hook's timer is the test's own",
  async (runner) => {
    const cells = await cellsOf(
      runner,
      `let timer, waiting, user;
    beforeEach(() => { timer = setInterval(() => { const go = waiting; waiting = undefined; go?.(); }, 2); });
    afterEach(() => clearInterval(timer));
    it('AC-1 makes a user', () => { user = { age: 1 }; assert.ok(user); });
    it('AC-2 waits', (done) => { const { age } = user; waiting = () => { assert.equal(add(age, 2), 3); done(); }; });`,
    );
    expect(asserted(cells)).toEqual([0, 2]);
  },
);
