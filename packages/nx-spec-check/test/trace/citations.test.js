import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { citationFor } from '../../src/trace/citation-for.js';
import { criteriaMentioned } from '../../src/trace/cite-tests.js';
import { lines, specsOf } from '../spec/read.js';
import { citesOf, specText, test, traced } from './cite.js';

const kiro = lines(
  ...[1, 3].flatMap((n) => [
    `### Requirement ${n}`,
    ...Array.from({ length: 10 }, (_, at) => `${at + 1}. WHEN a`),
  ]),
);
const openSpec = lines(
  '### Requirement: Holding',
  '#### Scenario: Expired',
  '#### Scenario: Hold a seat',
  '#### Scenario: Hold a seat twice',
  '#### Scenario: No train',
  '### Requirement: Selling a seat',
  '#### Scenario: No train',
  '#### Scenario: Selling a seat',
  '#### Scenario: Price > 0',
  '#### Scenario: Price < 0',
);

describe('IDs in titles', () => {
  const spec = {
    'lib/SPEC.md': `${specText('AC-1', 'AC-2', 'AC-3', 'AC-5', 'AC-12', 'AC-7a', 'AC-7b', 'AC-7c', 'AC-8.1', 'SEAT-AC-9', 'FR-001', 'REQ-2')}- ~~AC-4: gone~~`,
  };

  it.each([
    ['holds @AC-12', 'AC-12'],
    ['holds #ac–002.', 'AC-2'],
    ['保留AC-1座位（ＡＣ－２）', 'AC-1, AC-2'],
    ['AC 1 and AC #2', 'AC-1, AC-2'],
    ['AC-1 > nested > AC-1 again', 'AC-1'],
    ['test_ac_1_holds', 'AC-1'],
    ['testAc2Frees', 'AC-2'],
    ['[AC-1][FR-1] holds', 'AC-1, FR-001'],
    ['FR-001/AC-1', 'FR-001, AC-1'],
    ['US2/AC-1', 'AC-1'],
    ['AC-1/3/12', 'AC-1, AC-3, AC-12'],
    ['AC-7a/c', 'AC-7a, AC-7c'],
    ['(AC: #1, #3 and 12)', 'AC-1, AC-3, AC-12'],
    ['(AC: 1-3)', 'AC-1, AC-2, AC-3'],
    ['AC-2..5 skips what is retired', 'AC-2, AC-3, AC-5'],
    ['AC-1–AC-3', 'AC-1, AC-2, AC-3'],
    ['AC-1-AC-3', 'AC-1, AC-2, AC-3'],
    ['AC-1 through AC-3', 'AC-1, AC-2, AC-3'],
    ['AC-7a..AC-7c', 'AC-7a, AC-7b, AC-7c'],
    ['AC-1b and AC-2.4 are sub-cases', 'AC-1, AC-2'],
    ['seat-ac-9', 'SEAT-AC-9'],
    ['AC-1, 2 seats', 'AC-1'],
    ['AC-1 - 3 seats', 'AC-1'],
    ['AC-1 / 2 seats', 'AC-1'],
    ['signs with HMAC-2 on a Mac1, in ac1e3', ''],
    ['finds 0b9d6bcd-ac01-4b2d-9b5d-ab8dfbbd4bed', ''],
    ['sends req 2 with req-id-7', ''],
    ['runs src/AC-1/a.test.ts', ''],
    ['US1-AC1', '!unknown-criterion US1-AC1'],
    ['AC-6', '!unknown-criterion AC-6'],
    ['AC-4', '!unknown-criterion AC-4'],
    ['AC-7', '!unknown-criterion AC-7'],
    ['AC-8.2', '!unknown-criterion AC-8.2'],
    ['AC-9', '!unknown-criterion AC-9'],
    ['FARE-AC-1', '!unknown-criterion FARE-AC-1'],
    ['fares/AC-1', '!unknown-criterion AC-1'],
    ['AC-1..AC-6', 'AC-1, !unknown-criterion AC-6'],
    ['AC-1..AC-999999999', 'AC-1, !unknown-criterion AC-999999999'],
  ])('%s', (title, cites) => expect(citesOf(spec, test(title))).toBe(cites));

  it('refuses a range past the limit', () => {
    expect(citesOf({ 'lib/SPEC.md': specText('AC-1', 'AC-1001') }, test('AC-1..AC-1001'))).toBe(
      '!range-too-long AC-1',
    );
  });

  it('suggests the nearest ID, once for a whole describe', () => {
    const { findings } = traced({ 'lib/SPEC.md': specText('AC-1', 'AC-12') }, [
      test('AC-13 > a AC-1', { line: 4 }),
      test('AC-13 > b AC-12'),
    ]).report;
    expect(findings).toMatchObject([
      {
        criterion: 'AC-13',
        file: 'lib/a.test.ts',
        line: 4,
        message: '"AC-13 > a AC-1" cites AC-13, which no spec defines. Did you mean AC-12?',
      },
    ]);
  });

  it('follows idPattern', () => {
    const rules = { 'lib/SPEC.md': specText('R-1', 'R-2', 'R-3') };
    expect(citesOf(rules, test('r-01..R-3, FOR-2 and R-4'), { idPattern: String.raw`R-\d+` })).toBe(
      'R-1, R-2, R-3, !unknown-criterion R-4',
    );
  });

  it('cites a scenario of Spec Kit', () => {
    const kit = {
      'lib/SPEC.md': lines(
        '### User Story 1 - Hold',
        '1. Given a',
        '2. Given b',
        '## Rules',
        '- FR-001: holds',
      ),
    };
    expect(citesOf(kit, test('US1-AS2, us1 as1 and US2-AS1'))).toBe(
      'US1-AS2, US1-AS1, !unknown-criterion US2-AS1',
    );
  });
});

describe('Kiro', () => {
  it.each([
    ['Requirements 3.2, 3.10 and 1.1', '3.2, 3.10, 1.1'],
    ['holds (Req 3.1)', '3.1'],
    ['_Requirements: 1.1 (holding), 1.4_', '1.1, 1.4'],
    ['Req. 1.2-1.4', '1.2, 1.3, 1.4'],
    ['要件 3.2', '3.2'],
    ['Requirement 3 > Req 3.2: 1.5 seats', '3.2'],
    ['3.2 holds in version 1.1', ''],
    ['Req 2.1', '!unknown-criterion Req 2.1'],
  ])('%s', (title, cites) => expect(citesOf({ 'lib/SPEC.md': kiro }, test(title))).toBe(cites));
});

describe('OpenSpec', () => {
  it.each([
    ['expired', 'Expired'],
    ['Scenario: Expired - frees the seat', 'Expired'],
    ['frees it [Expired]', 'Expired'],
    ['an expired card is refused', ''],
    ['can hold a seat for an hour', 'Hold a seat'],
    ['hold a seat twice', 'Hold a seat twice'],
    ['Requirement: Holding > No train', 'Holding / No train'],
    ['Selling a seat > No train', 'Selling a seat / No train'],
    ['Selling a seat > Selling a seat', 'Selling a seat'],
    ['Selling a seat > rounds', ''],
    ['Price < 0', 'Price < 0'],
    ['No train', '!ambiguous-citation No train'],
    ['Scenario: Hold a seat forever', '!unknown-criterion Hold a seat forever'],
  ])('%s', (title, cites) => expect(citesOf({ 'lib/SPEC.md': openSpec }, test(title))).toBe(cites));
});

describe('IDs that several specs define', () => {
  const files = {
    'lib/SPEC.md': specText('AC-1'),
    'lib/specs/001-seat-map/spec.md': specText('AC-1', 'AC-2', 'AC-3'),
    'lib/specs/fares.md': `# Ticket prices\n${specText('AC-1', 'AC-2', 'AC-3')}## Files\n- \`src/money.ts\``,
  };

  it.each([
    ['fares/AC-1, AC-2', {}, 'fares/AC-1, fares/AC-2'],
    ['fares/AC-1..3', {}, 'fares/AC-1, fares/AC-2, fares/AC-3'],
    ['fares > seat-map/AC-1 and fares/AC-2', {}, '001-seat-map/AC-1, fares/AC-2'],
    ['FARES-AC-1', {}, 'fares/AC-1'],
    ['fares > SeatMap > AC-1', {}, '001-seat-map/AC-1'],
    ['Ticket prices > AC-1', { file: 'lib/seat-map.test.ts' }, 'fares/AC-1'],
    ['AC-1 shows fares', { file: 'lib/src/seat-map/rows.test.ts' }, '001-seat-map/AC-1'],
    ['AC-1', { file: 'lib/src/money.spec.ts' }, 'fares/AC-1'],
    ['holds', { comments: ['Feature: fares, Property 2\nVerifies: AC-1'] }, 'fares/AC-1'],
    ['AC-1 shows fares', {}, '!ambiguous-citation AC-1'],
    ['fares and the seat map > AC-2', {}, '!ambiguous-citation AC-2'],
    ['lib/AC-2', {}, '!unknown-criterion AC-2'],
  ])('%s %j', (title, more, cites) => expect(citesOf(files, test(title, more))).toBe(cites));

  it('lists the candidates', () => {
    expect(traced(files, [test('AC-2')]).report.findings.at(-1).message).toBe(
      '"AC-2" cites AC-2, which could be 001-seat-map/AC-2 (lib/specs/001-seat-map/spec.md) or fares/AC-2 (lib/specs/fares.md).',
    );
  });

  it('prefers the project’s own spec to a root-level one, unless it is a draft', () => {
    const shared = { 'specs/fares.md': specText('AC-1') };
    expect(citesOf({ 'lib/SPEC.md': specText('AC-1') }, test('AC-1'), { shared })).toBe('lib/AC-1');
    expect(
      citesOf({ 'lib/SPEC.md': `---\ndraft: true\n---\n${specText('AC-1')}` }, test('AC-1'), { shared }),
    ).toBe('fares/AC-1');
  });

  it('tells root-level specs apart by the project’s folder', () => {
    const shared = { 'specs/fares.md': specText('AC-1'), 'specs/lib.md': specText('AC-1') };
    expect(citesOf({}, test('AC-1'), { shared })).toBe('lib/AC-1');
  });

  it('does not pass the test of a retired criterion on to another spec', () => {
    expect(
      citesOf(
        { 'lib/a1.spec.md': `${specText('AC-2')}- ~~AC-1: gone~~`, 'lib/b.spec.md': specText('AC-1') },
        test('AC-1'),
      ),
    ).toBe('!ambiguous-citation AC-1');
  });

  it('has words that cite exactly one criterion, in every format', () => {
    const all = {
      ...files,
      'lib/specs/k1.md': kiro,
      'lib/specs/k2.md': kiro,
      'lib/specs/o1.md': openSpec,
      'lib/specs/o2.md': openSpec,
    };
    for (const feature of specsOf(all).features)
      for (const criterion of feature.criteria)
        expect(citesOf(all, test('', { titles: [`${citationFor(feature, criterion)}: holds`] }))).toBe(
          `${feature.id}/${criterion.id}`,
        );
  });

  it('names every criterion that a text may cite', () => {
    const cited = criteriaMentioned("it('AC-2', a);\nit('fares/AC-3', b);", specsOf(files).features);
    expect(cited.map(({ feature, id }) => `${feature}/${id}`)).toEqual([
      '001-seat-map/AC-2',
      'fares/AC-2',
      'fares/AC-3',
    ]);
  });
});

describe('any title', () => {
  const spec = { 'lib/SPEC.md': specText(...Array.from({ length: 30 }, (_, at) => `AC-${at + 1}`)) };
  const number = fc.integer({ min: 1, max: 30 });
  const spelled = fc.constantFrom(
    (n) => `AC-${n}`,
    (n) => `ac${n}`,
    (n) => `Ac‑0${n}`,
    (n) => `[AC-${n}]`,
    (n) => `(AC-${n}b)`,
    (n) => `@AC_${n}`,
  );
  const filler = fc.constantFrom(
    ' ',
    ', ',
    ': 3 rows, 2 columns ',
    ' HMAC-7 ',
    ' in 1.5 s ',
    ' 日本語',
    ' & ',
  );

  it('cites the IDs in it and no others', async () => {
    await fc.assert(
      fc.property(fc.uniqueArray(fc.tuple(number, spelled, filler), { selector: ([n]) => n }), (parts) => {
        const title = parts.map(([n, spell, fill]) => spell(n) + fill).join('');
        expect(citesOf(spec, test(title))).toBe(parts.map(([n]) => `AC-${n}`).join(', '));
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  it('cites with a range what it would with a list', async () => {
    await fc.assert(
      fc.property(number, number, fc.constantFrom('..AC-', '..', '–', ' to AC-', ' – AC-'), (a, b, joint) => {
        fc.pre(a < b);
        const list = Array.from({ length: b - a + 1 }, (_, at) => `AC-${a + at}`).join(', ');
        expect(citesOf(spec, test(`holds (AC-${a}${joint}${b})`))).toBe(list);
      }),
      { seed: 5 },
    );
  });
});
