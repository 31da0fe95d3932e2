import { describe, expect, it } from 'vitest';
import { judge } from '../../src/behavioral/judge.js';
import { parseSpecs } from '../../src/spec/parse-specs.js';
import { trace } from '../../src/trace/trace.js';

const CELLS = {
  a: { kind: 'asserted', recorded: true },
  f: { kind: 'asserted', recorded: false },
  c: { kind: 'crashed', onLoad: false },
  l: { kind: 'crashed', onLoad: true },
  t: { kind: 'timed-out' },
  m: { kind: 'missed', slight: false, before: '1', after: '2' },
  s: { kind: 'missed', slight: true, before: '[1]', after: '[2]' },
};

function transcript({ outcome, features, mutation, mutants, findings, notices }) {
  const flat = (value) => JSON.stringify(value).replaceAll('"', '').replaceAll(',', ', ');
  const ids = (refs) => refs.map(({ id }) => id).join();
  return [
    `${outcome} ${flat(mutation)}`,
    ...features[0].criteria.map(
      ({ id, checked, baselined, verdict, rule, score, killRate, cells, survivors }) =>
        flat({ id, checked, baselined, verdict, rule, score, killRate, cells, survivors }),
    ),
    ...mutants.map(
      ({ id, status, reason, reachedBy, killedBy, missedBy }) =>
        `${id} ${status}${reason ? ` (${reason})` : ''} reached:${ids(reachedBy)} killed:${ids(killedBy)} missed:${ids(missedBy)}`,
    ),
    ...findings.map((finding) => `finding ${flat(finding)}`),
    ...notices.map((notice) => `notice ${flat(notice)}`),
  ].join('\n');
}

/**
 * Judges criteria that have one test each. A row has a letter of `CELLS` for each mutant, `.` where the test reaches
 * it and sees nothing, and a space where it does not reach it. The mutant in column n is on line n.
 * Each test names the point of its case, and the snapshot holds the rest of what the user is told.
 */
function judged(rows, { first, states = {}, spec = '', breakAt, ...options } = {}) {
  const ids = rows.map((_, at) => `AC-${at + 1}`);
  const specs = parseSpecs([
    { path: 'SPEC.md', text: `${ids.map((id) => `- ${id}: holds\n`).join('')}${spec}` },
  ]);
  const outcomes = ids.map((id, at) => ({ file: 'a.test.js', line: at + 1, titles: [id], status: 'passed' }));
  const { report, manifest } = trace(specs, { tests: outcomes, faults: [] });
  const tests = manifest.tests.map((test, at) => ({
    ...test,
    health: 'sound',
    values: 1,
    ...(at === 0 && first),
  }));
  const mutants = [...rows[0]].map((_, at) => ({
    id: `m${at + 1}`,
    file: 'a.js',
    start: { line: at + 1, column: 1 },
    state: states[at + 1] ?? 'run',
    reached: rows.flatMap((row, test) => (row[at] === ' ' ? [] : test)),
    cells: rows.flatMap((row, test) => (CELLS[row[at]] ? { ...CELLS[row[at]], test } : [])),
  }));
  const result = judge(
    report,
    manifest,
    { tests, mutants, breakAt, notices: [] },
    { threshold: 80, strict: false, ...options },
  );
  expect(transcript(result)).toMatchSnapshot();
  return { ...result, ...result.features[0].criteria[0], codes: result.findings.map(({ code }) => code) };
}

describe('PROMISE-5: the Evidence rule', () => {
  it.each([
    ['unseen mutants', ['a....'], 'killed', 100],
    ['a miss that nobody kills', ['aaaaaaaaaaam'], 'survived', 78.5],
    ['one such miss against twelve kills', ['aaaaaaaaaaaam'], 'killed', 80],
    ['four misses in ten that another criterion kills', ['aaaaaammmm', '......aaaa'], 'killed', 82.8],
    ['five such misses in ten', ['aaaaammmmm', '.....aaaaa'], 'survived', 76.3],
    ['five such misses that are slight', ['aaaaasssss', '.....aaaaa'], 'killed', 86.9],
    ['a slight miss that nobody kills', ['aaas'], 'survived', 50],
  ])('scores %s', (_, rows, verdict, score) => {
    expect(judged(rows)).toMatchObject({ rule: 'evidence', verdict, score });
  });

  it('blames what was missed, with its witness, and what nobody kills first', () => {
    const { survivors, cells, killRate, findings, outcome } = judged(['am.mct', '.a....']);
    const witness = { test: 'a.test.js:1#0', before: '1', after: '2' };
    expect(survivors).toEqual([
      { mutant: 'm4', witness },
      { mutant: 'm2', witness },
    ]);
    expect([cells, killRate]).toEqual([{ asserted: 1, crashed: 1, timedOut: 1, missed: 2, unseen: 1 }, 0.5]);
    expect([outcome, findings]).toMatchObject([
      'failed',
      [{ code: 'weak-criterion', criterion: 'AC-1', file: 'SPEC.md', line: 1 }],
    ]);
  });

  it('fails a check of presence alone, unless another kind of assertion kills', () => {
    const first = { shallow: true };
    expect(judged(['aa'], { first })).toMatchObject({ verdict: 'survived', score: 0 });
    expect(judged(['aaf'], { first })).toMatchObject({ verdict: 'killed', score: 100 });
  });
});

describe('PROMISE-6: the other rules', () => {
  it('Shared judges assertions that cannot be seen, and blames only what nobody kills', () => {
    expect(judged(['fffc..', '.....a'])).toMatchObject({
      rule: 'shared',
      verdict: 'killed',
      score: 80,
      survivors: [{ mutant: 'm5' }],
    });
    expect(judged(['fff.'])).toMatchObject({ rule: 'shared', verdict: 'survived', score: 75 });
    expect(judged(['aaa.'], { first: { values: 0 } })).toMatchObject({ rule: 'shared', verdict: 'survived' });
  });

  it('Own judges too when strict is on', () => {
    expect(judged(['aaa.', '...a'], { strict: true })).toMatchObject({
      rule: 'own',
      verdict: 'survived',
      score: 75,
    });
    expect(judged(['aaaa.'], { strict: true })).toMatchObject({ rule: 'evidence', verdict: 'killed' });
  });
});

describe('PROMISE-7: what could not be measured never passes', () => {
  it.each([
    ['crashes alone', ['cc'], {}, 'survived', 'mutants crash its tests'],
    [
      'crashes alone, without evidence',
      ['cc'],
      { first: { values: 0 } },
      'survived',
      'mutants crash its tests',
    ],
    ['crashes alone, with no threshold', ['cc'], { threshold: 0 }, 'survived', 'mutants crash its tests'],
    ['timeouts alone', ['t.'], {}, 'timed-out', 'only by hanging'],
    ["another criterion's kills", ['..', 'aa'], {}, 'survived', 'killed only by the tests of AC-2'],
    [
      'kills of four other criteria',
      ['..', '.a', 'a.', 'aa', 'a.'],
      {},
      'survived',
      'AC-4, AC-3, AC-5 and others',
    ],
    ['a timeout beside a crash', ['tc'], {}, 'survived', 'mutants crash its tests'],
    ['a timeout beside a miss', ['tm'], {}, 'survived', 'no mutant makes an assertion'],
    ['invalid mutants alone', [' '], { states: { 1: 'invalid' } }, 'no-coverage', 'no mutants to run'],
    [
      'a reason from the runner',
      ['a'],
      { first: { health: 'missing', reason: 'No such file' } },
      'inconclusive',
      'run. No such file',
    ],
    ['errors on import alone', ['ll'], {}, 'inconclusive', 'fails on import'],
    ['no reach', ['  ', 'aa'], {}, 'no-coverage', 'reach no mutated code'],
    ['no mutants', [''], {}, 'no-coverage', 'no mutants to run'],
    ['ignored mutants alone', [' '], { states: { 1: 'ignored' } }, 'no-coverage', 'no mutants to run'],
    [
      'a missing test',
      ['aa'],
      { first: { health: 'missing' } },
      'inconclusive',
      "missing from Stryker's run",
    ],
    ['a flaky test', ['aa'], { first: { health: 'flaky' } }, 'inconclusive', 'failed with no mutant active'],
  ])('%s', (_, rows, options, verdict, cause) => {
    const findings = [{ criterion: 'AC-1', message: expect.stringContaining(cause) }];
    expect(judged(rows, options)).toMatchObject({ outcome: 'failed', verdict, findings });
  });

  it('a criterion that a selection leaves out', () => {
    const checked = (row, selection, first) => judged([row], { selection, first }).checked;
    const changes = { criteria: [], changes: {} };
    expect([
      checked('a', { criteria: [] }),
      checked('a', { criteria: [{ feature: 'spec', id: 'AC-1' }] }),
    ]).toEqual([false, true]);
    expect([checked(' ', changes), checked(' ', changes, { selected: true })]).toEqual([false, true]);
    expect(checked(' ', changes, { health: 'missing' })).toBe(true);
  });

  it('a criterion whose reach was mutated only in part', () => {
    const selection = { criteria: [], changes: { 'a.js': [[1, 1]] } };
    const result = judged(['a.'], { selection, states: { 2: 'unselected' } });
    expect([result.checked, result.verdict, result.mutation.total]).toEqual([false, undefined, 1]);
  });
});

describe('PROMISE-8: the score of the project', () => {
  it('counts every mutant, and is held against the break threshold', () => {
    const rows = ['act.l  '];
    const { mutation, codes } = judged(rows, { states: { 7: 'ignored' }, breakAt: 80 });
    expect(mutation).toEqual({
      total: 7,
      killed: 2,
      timedOut: 1,
      survived: 1,
      errors: 1,
      noCoverage: 1,
      ignored: 1,
      score: 75,
    });
    expect([codes, judged(rows, { breakAt: 75 }).codes]).toEqual([['low-score'], []]);
  });

  it('counts what no test reaches in a file that the spec names', () => {
    expect(judged(['a '], { spec: '\n## Files\n\n- `a.js`\n', breakAt: 80 })).toMatchObject({
      mutation: { score: 50 },
      codes: ['low-score'],
    });
  });

  it('is that of the changed lines, when there are changes', () => {
    const changed = (...lines) =>
      judged(['a. '], { selection: { criteria: [], changes: { 'a.js': [lines] } } });
    expect([changed(1, 1).codes, changed(1, 2).codes]).toEqual([[], ['weak-change']]);
    expect(changed(3, 3)).toMatchObject({ codes: [], notices: [{ code: 'unreached-change', line: 3 }] });
  });
});
