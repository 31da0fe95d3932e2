import { expect, it } from 'vitest';
import { ALL, asserted, cellsOf, CUSTOM } from './one-sum.js';
import { checkProject } from './project.js';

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
  [
    'a last hook, repeated',
    `afterEach(() => { expect(add(1, 2)).toBe(3); }); it('AC-1', { repeats: 1 }, () => { expect(1).toBe(1); });`,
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

it.for(ALL)('under %s, an error that a test only throws on is no assertion', async (runner) => {
  const cells = await cellsOf(
    runner,
    `it('AC-1 crashes', () => { try { add(1, 2).toFixed(); } catch (error) { throw error; } assert.ok(fs); });
    it('AC-2 gets it from a mock', async () => {
      if (add(1, 2) !== 3) await Promise.reject(new Error('down')).catch((error) => { throw error; });
      assert.ok(fs);
    });
    it('AC-3 made it to throw', () => { try { if (add(1, 2) !== 3) throw new TypeError('wrong'); } catch (error) { throw error; } });`,
  );
  expect(asserted(cells)).toEqual([0, 0, 2]);
});

it.for(ALL)('under %s, a crash that a test keeps and throws later is no assertion', async (runner) => {
  const cells = await cellsOf(
    runner,
    `const crash = () => add(1, 2).toFixed();
    function attempt(work) { try { work(); } catch (error) { return error; } }
    const failure = (text) => new TypeError(text);
    it('AC-1 retries', () => {
      let last = new Error('never ran');
      try { crash(); return assert.ok(fs); } catch (error) { last = error; }
      throw last;
    });
    it('AC-2 asks a helper', () => { if (attempt(crash)) throw attempt(crash); assert.ok(fs); });
    it('AC-3 has a helper make it', () => { if (add(1, 2) !== 3) throw failure('wrong'); });`,
  );
  expect(asserted(cells)).toEqual([0, 0, 2]);
});

it.for(ALL)("under %s, a mock's error is no assertion, wherever it was made", async (runner) => {
  const { criteria } = await checkProject(
    runner,
    {
      'src/load.js': 'export function load(cached, fetch) { if (cached) return cached; return fetch(); }',
      'test/helpers.js': `export function httpError(status) { return new Error('HTTP ' + status); }
        export function same(a, b) { if (a !== b) throw new Error('They differ'); }`,
      'test/load.test.js': `import { load } from '../src/load.js';
        import { httpError, same } from './helpers.js';
        it('AC-1 made it before', () => { const down = new Error('down'); load('x', () => { throw down; }); });
        it('AC-2 had it made', async () => { const down = httpError(500); await load('x', () => Promise.reject(down)); });
        it('AC-3 gets it late', async () => { await load('x', async () => { await null; throw new Error('down'); }); });
        it('AC-4 has a helper check', () => { same(load('x', () => 'y'), 'x'); });`,
    },
    { config: { testRunner: runner }, concurrency: 1 },
  );
  const cells = Object.values(criteria).map((each) => each.cells);
  expect(cells).toMatchObject([...Array(3).fill({ asserted: 0, crashed: 1 }), { asserted: 2 }]);
});

it.for(ALL)(
  "under %s, a helper file's error is an assertion only where the test fails with it",
  async (runner) => {
    const { criteria } = await checkProject(
      runner,
      {
        'src/load.js':
          'export async function load(cached, fetch) { if (cached) return cached; return fetch(); }',
        'test/helpers.js': `export function httpError(status) { return new Error('HTTP ' + status); }
        export const errors = { down: new Error('down'), gone: new Error('gone') };`,
        'test/load.test.js': `import { load } from '../src/load.js';
        import { errors, httpError } from './helpers.js';
        const failing = (error) => () => Promise.reject(error);
        let down;
        beforeEach(() => { down = httpError(500); });
        it('AC-1 shares it', async () => { await load('x', failing(errors.down)); });
        it('AC-2 throws a shared one', async () => { await load('x', () => { throw errors.gone; }); });
        it('AC-3 has it from a hook', async () => { await load('x', () => { throw down; }); });
        it('AC-4 hands it on', async () => { await load('x', failing(httpError(500))); });
        it('AC-5 gets it late', async () => { await load('x', () => new Promise((_, no) => setTimeout(() => no(httpError(504))))); });
        it('AC-6 fails with it', async () => { const wrong = httpError(0); if ((await load('x', () => 'y')) !== 'x') throw wrong; });`,
      },
      { config: { testRunner: runner }, concurrency: 1 },
    );
    const cells = Object.values(criteria).map((each) => each.cells);
    expect(cells).toMatchObject([...Array(5).fill({ asserted: 0, crashed: 1 }), { asserted: 2 }]);
  },
);

it.for(ALL)(
  "under %s, a helper file's error is an assertion only where it was thrown as one",
  async (runner) => {
    const { criteria } = await checkProject(
      runner,
      {
        'src/load.js':
          'export async function load(cached, fetch) { if (cached) return cached; return fetch(); }',
        'test/errors.js': `export const rows = [{ error: new Error('gone') }];
        export const mismatch = (value) => new Error('Got ' + value);`,
        'test/helpers.js': `import { mismatch } from './errors.js';
        export const down = new Error('down');
        export const offline = () => new Promise((_, no) => setTimeout(() => no(new Error('offline'))));
        export function same(a, b) { if (a !== b) throw mismatch(a); }
        export function isX(value) { if (value !== 'x') throw new TypeError('No x'); }
        export class Page { wrong(value) { return new Error(value); } shows(value) { if (value !== 'x') throw this.wrong(value); } }`,
        'test/fixtures/text.js': `throw new Error('as it was');`,
        'test/load.test.js': `import fs from 'node:fs';
        import { load } from '../src/load.js';
        import { rows } from './errors.js';
        import { down, isX, offline, Page, same } from './helpers.js';
        const failing = (how) => () => Promise.reject(how.down ?? how.error);
        const loaded = () => load('x', () => 'y');
        it('AC-1 puts it in an object', async () => { await load('x', failing({ down })); });
        it('AC-2 has it in a row', async () => { await load('x', failing(rows[0])); });
        it('AC-3 has the whole mock from there', async () => { await load('x', offline); });
        it('AC-4 checks with the error of a third file', async () => { same(await loaded(), 'x'); });
        it('AC-5 checks with a TypeError', async () => { isX(await loaded()); });
        it('AC-6 checks with a method', async () => { new Page().shows(await loaded()); });
        it('AC-7 reads a script as text', async () => {
          const text = fs.readFileSync('test/fixtures/text.js', 'utf8');
          same(await load(text, () => 'y'), "throw new Error('as it was');");
        });`,
      },
      // Under Mocha, Stryker itself would put a comment into every script.
      { config: { testRunner: runner, disableTypeChecks: false }, concurrency: 1 },
    );
    const cells = Object.values(criteria).map((each) => each.cells);
    expect(cells).toMatchObject([
      ...Array(3).fill({ asserted: 0, crashed: 1 }),
      ...Array(4).fill({ asserted: 2 }),
    ]);
  },
);

it.for(ALL)('under %s, a time limit that a test sets itself is a timeout', async (runner) => {
  const limited = (fail) =>
    `const timer = setTimeout(() => ${fail}, 200); ping(() => { clearTimeout(timer); pass(); })`;
  const { verdicts } = await checkProject(
    runner,
    {
      'src/ping.js': 'export function ping(answer) { answer(); }',
      'test/ping.test.js': `import assert from 'node:assert';
        import { ping } from '../src/ping.js';
        const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
        it('AC-1 checks after a while', () => new Promise((pass, fail) => {
          let calls = 0;
          ping(() => calls++);
          setTimeout(() => (calls === 1 ? pass() : fail(new Error('No call'))));
        }));
        it('AC-2 rejects', () => new Promise((pass, fail) => { ${limited("fail(new Error('late'))")} }));
        it('AC-3 races', () => Promise.race([new Promise(ping), sleep(1).then(() => { throw new Error('late'); })]));
        it('AC-4 races a failure', () => Promise.race([new Promise(ping), sleep(1).then(() => assert.fail('late'))]));`,
    },
    { config: { testRunner: runner }, concurrency: 1 },
  );
  expect(Object.values(verdicts)).toEqual(['killed', ...Array(3).fill('timed-out')]);
});

it("under babel-jest, the marks in a mock's factory compile", async () => {
  const mock = (file) =>
    `jest.mock('${file}', () => ({ get: () => { throw new Error('down'); }, put: (done) => done(new Error('down')) }));`;
  const { verdicts } = await checkProject('jest', {
    'jest.config.js': 'module.exports = {};',
    'babel.config.js': `module.exports = { presets: ['@babel/preset-typescript'] };`,
    'src/add.js': 'export const add = (a, b) => a + b;',
    'test/helpers.ts': mock('node:dns'),
    'test/add.test.ts': `require('./helpers'); ${mock('node:dgram')}
      it('AC-1', () => { expect(require('../src/add.js').add(1, 2)).toBe(3); });`,
  });
  expect(verdicts).toEqual({ 'AC-1': 'killed' });
});

it.for(['jest', 'mocha'])(
  "under %s, a helper file can fail a test through the test's done, and through no other",
  async (runner) => {
    const { verdicts, criteria } = await checkProject(
      runner,
      {
        'src/add.js': 'export const add = async (a, b) => a + b;',
        'src/load.js':
          'export function load(cached, get, answer) { if (cached) answer(); else get(answer); }',
        'test/helpers.js': `export const is = (want, done) => (got) => done(got === want ? undefined : new Error('differs'));
        export const down = new Error('down');
        export const offline = (done) => { Promise.resolve().then(() => done(new Error('offline'))); };`,
        'test/add.test.js': `import { add } from '../src/add.js';
        import { load } from '../src/load.js';
        import { down, is, offline } from './helpers.js';
        const loaded = (get) => new Promise((yes, no) => load('x', get, (error) => (error ? no(error) : yes())));
        it('AC-1', (done) => { Promise.resolve(add(1, 2)).then(is(3, done)); });
        it('AC-2', (done) => { load('x', offline, done); });
        it('AC-3', () => loaded(offline));
        it('AC-4', () => loaded((done) => done(down)));`,
      },
      // An empty `load` would only have each test wait for its timeout.
      { config: { testRunner: runner, mutator: { excludedMutations: ['BlockStatement'] } }, concurrency: 1 },
    );
    expect(verdicts['AC-1']).toBe('killed');
    const cells = Object.values(criteria).map((each) => each.cells);
    expect(cells.slice(1)).toMatchObject(Array(3).fill({ asserted: 0, crashed: 1 }));
  },
);

it.for(['vitest', 'jest'])('under %s, what a mock function throws late is no assertion', async (runner) => {
  const cells = await cellsOf(
    runner,
    `it('AC-1', async () => {
      const fetch = vi.fn((sum) => Promise.resolve().then(() => { if (sum !== 3) throw new Error('down'); }));
      await fetch(add(1, 2));
    });`,
  );
  expect(cells).toMatchObject([{ asserted: 0, crashed: 2 }]);
});

it.for(ALL)('under %s, a test that the product calls back can fail itself with an error', async (runner) => {
  const check = `add(1, 2, (error, sum) => (sum === 3 ? pass() : fail(new Error('Got ' + sum))))`;
  const { verdicts } = await checkProject(
    runner,
    {
      'src/add.js': 'export const add = (a, b, answer) => answer(null, a + b);',
      'test/add.test.js': `import { add } from '../src/add.js';
        it('AC-1', () => new Promise((pass, fail) => ${check}));
        it('AC-2', ${runner === 'vitest' ? `async () => { await new Promise((pass, fail) => ${check}); }` : `(fail) => { const pass = fail; ${check}; }`});`,
    },
    { config: { testRunner: runner, timeoutMS: 1000 }, concurrency: 1 },
  );
  expect(verdicts).toEqual({ 'AC-1': 'killed', 'AC-2': 'killed' });
});

it.for(['jest', 'mocha'])('under %s, an error made for done is an assertion', async (runner) => {
  const cells = await cellsOf(
    runner,
    `it('AC-1 makes it', (done) => { done(add(1, 2) === 3 ? undefined : new Error('wrong')); });
    it('AC-2 gets it from a mock', (done) => {
      const load = (done) => done(new Error('down'));
      if (add(1, 2) === 3) done(); else load((error) => done(error));
    });
    it('AC-3 quotes the sum', (done) => {
      Promise.resolve(add(1, 2)).then((sum) => (sum === 3 ? done() : done(new Error('Got ' + sum))));
    });`,
  );
  expect(asserted(cells)).toEqual([2, 0, 2]);
});

it.for([
  ['vitest', 'expect.soft(add(1, 2)).toBe(3)'],
  ['jest', 'expect(add(1, 2)).toMatchInlineSnapshot(`3`)'],
])('under %s, a check in a hook that does not throw is no assertion of the test', async ([runner, check]) => {
  const cells = await cellsOf(
    runner,
    `const check = () => { ${check}; };
    describe('AC-1', () => { beforeEach(check); it('checks nothing', () => { assert.ok(fs); }); });
    describe('AC-2', () => { afterEach(check); it('checks nothing', () => { assert.ok(fs); }); });
    it('AC-3 checks the sum', check);`,
  );
  expect(asserted(cells)).toEqual([0, 0, 2]);
});

it.for(['jest', 'mocha'])(
  "under %s, a check in a hook's callback is no assertion of the test",
  async (runner) => {
    const cells = await cellsOf(
      runner,
      `const check = (done) => { setTimeout(() => { assert.equal(add(1, 2), 3); done(); }); };
    const goesOn = (done) => { setTimeout(() => { try { assert.equal(add(1, 2), 3); } finally { setTimeout(done); } }); };
    describe('AC-1', () => { beforeEach(goesOn); it('checks nothing', () => { assert.ok(fs); }); });
    it('AC-2 checks the sum', check);`,
    );
    expect(asserted(cells)).toEqual([0, 2]);
  },
);

it('under jest, a check that fails in a callback ends its test, though a timer keeps running', async () => {
  const cells = await cellsOf(
    'jest',
    `let timer;
    const check = (then) => { timer = setInterval(() => { expect(add(1, 2)).toBe(3); then(); }, 2); };
    afterEach(() => clearInterval(timer));
    it('AC-1 takes done', (done) => check(() => { clearInterval(timer); done(); }), 600_000);
    it('AC-2 gives a promise', () => new Promise(check), 600_000);`,
  );
  expect(asserted(cells)).toEqual([2, 2]);
});

it.for([
  ['what it has yet to tidy', 'expect(rows).toEqual([]);'],
  ['its late assertion', 'expect.assertions(1); await sleep(50); expect(1).toBe(1);'],
])('under jest, a test that was ended early earns the next nothing by %s', async ([, check]) => {
  const cells = await cellsOf(
    'jest',
    `const rows = [];
    const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
    async function withRow(work) {
      rows.push(1);
      try { setTimeout(work); await sleep(20); return 'ok'; } finally { rows.pop(); }
    }
    it('AC-1 checks the sum', async () => {
      const result = await withRow(() => expect(add(1, 2)).toBe(3));
      expect(result).toBe('ok');
    });
    it('AC-2 does not', async () => { add(1, 2); ${check} });`,
  );
  expect(asserted(cells)).toEqual([2, 0]);
});
