import { beforeAll, describe, expect, it } from 'vitest';
import { makeProject } from './project.js';

const files = {
  'src/constants.js': `export const CURRENCY = 'EUR';`,
  'src/constants.test.js': `import { CURRENCY } from './constants.js';
    it('AC-1 module-level', () => { expect(CURRENCY).toBe('EUR'); });`,

  'src/table.js': `export function table() { return { rate: 2 + 3 }; }`,
  'src/table.test.js': `import { table } from './table.js';
    describe('set up once', () => {
      let made;
      beforeAll(() => { made = table(); });
      it('AC-2 reads what beforeAll made', () => { expect(made).toEqual({ rate: 5 }); });
    });
    describe('a sibling', () => { it('AC-3 calls nothing', () => { expect(1).toBe(1); }); });`,

  'src/memo.js': `let cache;
    function compute() { return 6 * 7; }
    export function answer() { return (cache ??= compute()); }`,
  'src/memo.test.js': `import { answer } from './memo.js';
    it('AC-4 fills the cache', () => { answer(); });
    it('AC-5 reads the cache', () => { expect(answer()).toBe(42); });
    it('AC-6 reads it last', () => { answer(); });`,

  'src/slow.js': `export function double(n) { return n * 2; }
    export function negate(n) { return 0 - n; }`,
  'src/slow.test.js': `import { double, negate } from './slow.js';
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    it.concurrent('AC-7 concurrent and strong', async () => { await pause(6); expect(double(3)).toBe(6); });
    it.concurrent('AC-8 concurrent and weak', async () => { await pause(2); expect(negate(3)).not.toBe('x'); });`,

  'src/names.js': `export function greet(name) { return 'hi ' + name; }
    export function shout(word) { return word + '!'; }
    export class Task { "~run"() { return 1 + 1; } }`,
  'src/names.test.js': `import { greet, shout, Task } from './names.js';
    it('kills first and cites nothing', () => { expect(shout('a')).toBe('a!'); });
    it('AC-9 same title', () => { greet('a'); });
    it('AC-9 same title', () => { expect(greet('a')).toBe('hi a'); });
    it('AC-10 (a+b)* [x] $1 \\\\d', () => { expect(greet('b')).toBe('hi b'); });
    it('AC-11 AC-12 two at once', () => { expect(new Task()['~run']()).toBe(2); });
    it('AC-13 behind the uncited test', () => { shout('a'); });
    it.fails('AC-13 expected to fail', () => { expect(shout('a')).toBe('a'); });
    it('AC-14 with a random ' + Math.random(), () => { expect(greet('c')).toBe('hi c'); });`,

  'src/boot.js': `function load() { return { size: 1 + 2 }; }
    export const SIZE = load().size;`,
  'src/boot.test.js': `import { SIZE } from './boot.js';
    it('AC-15 loads, and asserts nothing', () => { void SIZE; });`,

  'src/loops.js': `export function drain(n) { while (n--) n += 0; }
    export function wait() { return new Promise((resolve) => { resolve(); }); }
    // Stryker disable next-line all: only a log line
    export const label = () => 'draining';`,
  'src/loops.test.js': `import { drain, wait } from './loops.js';
    it('AC-16 only hangs', () => { drain(3); });
    it('AC-17 runs after the hang', () => { drain(0); expect(1).toBe(1); });
    it('AC-18 waits for ever', async () => { await wait(); });`,

  'src/order.js': `export const items = [];
    export function add(item) { items.push(item + 1); }`,
  'src/order.test.js': `import { add, items } from './order.js';
    it('prepares, and cites nothing', () => { add(1); });
    it('AC-19 rests on the test before it', () => { expect(items).toEqual([2]); });`,
};

describe.each(['vitest', 'jest'])('attribution under %s', (runner) => {
  let result;
  let stock;
  const mutantsIn = (file) => result.report.mutants.filter((mutant) => mutant.file === `lib/src/${file}`);
  const ids = (refs) => refs.map(({ id }) => id);

  beforeAll(async () => {
    const project = makeProject(runner, files);
    const traced = await project.trace();
    result = await project.check({ traced });
    stock = await project.check({ traced, engine: 'stock' });
    return project.remove;
  });

  it('credits module-level code to the tests that load it', () => {
    expect(result.verdicts['AC-1']).toBe('killed');
  });

  it('credits beforeAll to the tests below it alone', () => {
    expect(result.verdicts).toMatchObject({ 'AC-2': 'killed', 'AC-3': 'no-coverage' });
  });

  it('credits memoised code to every test that would compute it', () => {
    expect(result.verdicts).toMatchObject({ 'AC-4': 'survived', 'AC-5': 'killed', 'AC-6': 'survived' });
    const division = mutantsIn('memo.js').find(({ replacement }) => replacement === '6 / 7');
    expect([ids(division.reachedBy), ids(division.killedBy)]).toEqual([['AC-4', 'AC-5', 'AC-6'], ['AC-5']]);
  });

  it('says when only another criterion kills the code', () => {
    expect(result.report.findings.find(({ criterion }) => criterion === 'AC-4').message).toMatch(
      /only by the tests of AC-5: a label may be wrong/,
    );
  });

  it('keeps concurrent tests apart', () => {
    expect(result.verdicts).toMatchObject({ 'AC-7': 'killed', 'AC-8': 'survived' });
    expect(mutantsIn('slow.js').map(({ reachedBy }) => ids(reachedBy))).toEqual([
      ['AC-7'],
      ['AC-7'],
      ['AC-8'],
      ['AC-8'],
    ]);
  });

  it('finds tests with equal, odd and random titles, and those that cite twice', () => {
    for (const id of ['AC-9', 'AC-10', 'AC-11', 'AC-12', 'AC-14'])
      expect(result.verdicts[id], id).toBe('killed');
  });

  it('gives no credit for an uncited or an expected-failure test', () => {
    expect(result.criteria['AC-13']).toMatchObject({ verdict: 'survived', killRate: 0 });
  });

  it('counts a crash on import as an error, not a kill', () => {
    expect(result.verdicts['AC-15']).toBe('survived');
    expect(mutantsIn('boot.js').map(({ status }) => status)).toEqual(['error', 'survived', 'survived']);
  });

  it('credits a hang to the test that hangs, and runs the rest', () => {
    expect(result.verdicts).toMatchObject({ 'AC-16': 'timed-out', 'AC-18': 'timed-out' });
    const upwards = mutantsIn('loops.js').find(({ replacement }) => replacement === 'n++');
    expect([upwards.status, ids(upwards.reachedBy), ids(upwards.killedBy)]).toEqual([
      'timed-out',
      ['AC-16', 'AC-17'],
      ['AC-16'],
    ]);
  });

  it('shows ignored mutants with their reason', () => {
    const reasons = result.report.mutants
      .filter(({ status }) => status === 'ignored')
      .map(({ reason }) => reason);
    expect(reasons).toEqual(['only a log line', 'only a log line', 'The name of a method']);
  });

  it('runs the tests that a citing test rests on', () => {
    expect(result.criteria['AC-19']).toMatchObject({ verdict: 'killed', killRate: 1 });
  });

  it('gives the same report with the stock engine', () => {
    expect(stock.report).toEqual(result.report);
  });
});
