import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { checkProject, makeProject } from './project.js';

const files = {
  'src/receipt.js': `export function receipt(name, price, count) {
      const total = count > 2 ? price * count - 1 : price * count;
      return [name.trim().toUpperCase(), 'total ' + total, 'thanks', 'come', 'again', 'soon'].join('|');
    }`,
  'src/receipt.test.js': `import { receipt } from './receipt.js';
    it('AC-1 narrow and honest', () => {
      expect(receipt(' tea ', 4, 3)).toContain('total 11');
      expect(receipt(' tea ', 4, 2)).toContain('total 8');
    });
    it('AC-2 the rest', () => { expect(receipt(' tea ', 4, 1)).toBe('TEA|total 4|thanks|come|again|soon'); });
    it('AC-3 defined', () => { expect(receipt(' tea ', 4, 3)).toBeDefined(); });`,

  'src/slug.js': `export function slug(title) { return title.trim().toLowerCase().split(' ').join('-'); }`,
  'src/slug.test.js': `import { slug } from './slug.js';
    it('AC-4 only the type', () => { expect(typeof slug(' A b ')).toBe('string'); });`,

  'src/cap.js': `export function cap(amount, charged) { return { refund: Math.min(amount, charged), at: Date.now() + Math.random() }; }
    export function first(rows) { return rows.filter((row) => row.ok)[0].name; }`,
  'src/cap.test.js': `import assert from 'node:assert';
    import { cap, first } from './cap.js';
    it('AC-5 with a value that is never the same', () => {
      expect(cap(900, 500).at).toBeGreaterThan(-Infinity);
      expect(cap(900, 500).refund).toBe(500);
    });
    it('AC-6 with node:assert', () => { assert.equal(first([{ name: 'a' }, { ok: true, name: 'b' }]), 'b'); });
    it('AC-7 crashes and asserts nothing', () => { first([{ ok: true, name: 'b' }]).length.toFixed(); });`,

  'src/later.js': `export async function later(n) { return n + 1; }
    export function notify(send) { send('ready'); }
    export function where() { return [process.cwd(), process.env.ENGINE_TEST_TOKEN, 'here']; }`,
  'src/later.test.js': `import { later, notify, where } from './later.js';
    it('AC-8 a promise', async () => { await expect(later(5)).resolves.toBeGreaterThan(0); });
    it('AC-9 a mock', () => { const send = vi.fn(); notify(send); expect(send).toHaveBeenCalled(); });
    it('AC-10 a path and a secret', () => { expect(where()).toHaveLength(3); });
    it('AC-11 a getter that must not run', () => {
      let reads = 0;
      const value = { get trap() { return reads++; } };
      value.self = value;
      expect(value).toBeTruthy();
      expect(reads).toBe(0);
    });`,
};

describe.each(['vitest', 'jest'])('evidence under %s', (runner) => {
  let result;
  const witnesses = (id) =>
    result.criteria[id].survivors.map(({ witness }) => [witness.before, witness.after]);

  beforeAll(async () => {
    const project = makeProject(runner, files);
    project.facts.test.env = { ENGINE_TEST_TOKEN: 'open-sesame' };
    result = await project.check();
    return project.remove;
  });

  it('passes a narrow test although four in ten changes are the business of others', () => {
    const { verdict, rule, cells } = result.criteria['AC-1'];
    expect([verdict, rule]).toEqual(['killed', 'evidence']);
    expect(cells.missed / (cells.asserted + cells.missed)).toBeGreaterThanOrEqual(0.4);
  });

  it('fails toBeDefined beside a strong neighbour, and shows the value before and after', () => {
    expect(result.verdicts).toMatchObject({ 'AC-2': 'killed', 'AC-3': 'survived' });
    expect(witnesses('AC-3')).toContainEqual([
      '"TEA|total 11|thanks|come|again|soon"',
      '"tea|total 11|thanks|come|again|soon"',
    ]);
  });

  it('fails a test of the type alone, with the value behind it', () => {
    expect(result.verdicts['AC-4']).toBe('survived');
    expect(witnesses('AC-4')).toContainEqual(['"a-b"', '"A-B"']);
  });

  it('takes no value that differs between unmutated runs for evidence', () => {
    expect(result.criteria['AC-5']).toMatchObject({ verdict: 'killed', cells: { missed: 0, unseen: 1 } });
  });

  it('judges node:assert by the Shared rule', () => {
    expect(result.criteria['AC-6']).toMatchObject({ verdict: 'killed', rule: 'shared' });
  });

  it('gives no pass for crashes alone', () => {
    const { verdict, cells } = result.criteria['AC-7'];
    expect([verdict, cells.asserted]).toEqual(['survived', 0]);
    expect(cells.crashed).toBe(2);
  });

  it('sees what a promise gives, and what a mock was called with', () => {
    expect(witnesses('AC-8')).toEqual([['6', '4']]);
    expect(witnesses('AC-9')).toEqual([['[mock called with [["ready"]]]', '[mock called with [[""]]]']]);
  });

  it('keeps paths and the environment out of witnesses', () => {
    expect(witnesses('AC-10')).toEqual([
      ['["…/lib", "$ENGINE_TEST_TOKEN", "here"]', '["…/lib", "$ENGINE_TEST_TOKEN", ""]'],
    ]);
  });

  it('changes no test by recording it', () => {
    expect(result.matrix.tests.filter(({ health }) => health !== 'sound')).toEqual([]);
  });
});

it("judges the manual's example as the manual says", async () => {
  const manual = readFileSync(new URL('../../../../docs/verdicts.md', import.meta.url), 'utf8');
  const [, source, test] = /```js\n(.*?)\n\n(.*?)```/s.exec(manual);
  const own = {
    'src/refund.js': source,
    'src/refund.test.js': `import { refund } from './refund.js';\n${test}`,
  };
  const { matrix, verdicts } = await checkProject('vitest', own);
  expect(verdicts).toEqual({ 'AC-2': 'survived' });
  expect(
    Object.fromEntries(matrix.mutants.map(({ replacement, cells }) => [replacement, cells])),
  ).toMatchObject({
    true: [{ kind: 'asserted' }],
    '{}': [{ kind: 'crashed' }],
    'Math.max(requested, charged)': [{ kind: 'missed', before: '500', after: '900' }],
    false: [],
  });
});

it('gives the same verdicts with witnesses off, and no values', async () => {
  const { 'src/slug.js': source, 'src/slug.test.js': test } = files;
  const own = { 'src/slug.js': source, 'src/slug.test.js': test };
  const { verdicts, report, matrix } = await checkProject('vitest', own, { witnesses: false });
  expect(verdicts).toEqual({ 'AC-4': 'survived' });
  expect(JSON.stringify([report, matrix])).not.toMatch(/a-b/i);
});

it('judges Mocha by the Shared rule, and says so', async () => {
  const { criteria, report } = await checkProject(
    'mocha',
    {
      'src/sum.js': `export function sum(a, b) { return a + b; }
        export function name(user) { return { first: user.first }; }`,
      'test/sum.test.js': `import assert from 'node:assert';
        import { name, sum } from '../src/sum.js';
        it('AC-1 adds', () => { assert.equal(sum(2, 3), 5); });
        it('AC-2 only crashes', () => { name({ first: 'a' }).first.trim(); });`,
    },
    { config: { testRunner: 'mocha' } },
  );
  expect(criteria).toMatchObject({
    'AC-1': { verdict: 'killed', rule: 'shared', killRate: 1 },
    'AC-2': { verdict: 'survived', rule: 'shared', cells: { asserted: 0, crashed: 2 } },
  });
  expect(report.notices).toMatchObject([{ code: 'stock-engine', message: expect.stringContaining('mocha') }]);
});
