import { describe, expect, it } from 'vitest';
import { CRASH_REASON } from '../../src/behavioral/classify-verdict.js';
import {
  aggregateByAc,
  buildStrykerConfig,
  classifyVerdict,
  parseSpecs,
  planBehavioralCheck,
  trace,
} from '../../src/index.js';

const specs = parseSpecs([
  {
    path: 'specs/cart.md',
    text: '# Cart\n\n- AC-1: adds\n- AC-2: sums\n- AC-3: looks good (waived: by eye)\n\n## Files\n\n- `src/cart.ts`\n',
  },
  { path: 'specs/tax.md', text: '# Sales tax\n\n- AC-4: rounds\n' },
]);
const outcome = (title, line, status = 'passed') => ({
  file: 'src/a.test.ts',
  line,
  titles: [title],
  status,
});
const tests = [
  outcome('AC-1', 1),
  outcome('AC-2', 2),
  outcome('AC-1 later', 3, 'skipped'),
  outcome('AC-4', 4),
];
const manifest = {
  ...trace(specs, { tests, faults: [] }).manifest,
  scope: ['src/cart.ts:1-9', 'src/tax.ts'],
};
const [plan] = planBehavioralCheck(manifest);
const [own, other] = manifest.tests.map(({ id }) => id);

describe('PROMISE-13: planBehavioralCheck', () => {
  it('plans each criterion that is not waived, with the tests that passed, within its Files', () => {
    expect(
      planBehavioralCheck(manifest).map(({ featureId, acName, mutate }) => [featureId, acName, mutate]),
    ).toEqual([
      ['cart', 'AC-1', ['src/cart.ts:1-9']],
      ['cart', 'AC-2', ['src/cart.ts:1-9']],
      ['tax', 'AC-4', ['src/cart.ts:1-9', 'src/tax.ts']],
    ]);
    expect(plan).toMatchObject({ testFiles: ['src/a.test.ts'], testFilter: [own] });
  });

  it('selects by any spelling, and refuses a name that nothing has', () => {
    const names = (filter) => planBehavioralCheck(manifest, filter).map(({ acName }) => acName);
    expect([names({ ac: 'ac02' }), names({ feature: 'Sales tax' })]).toEqual([['AC-2'], ['AC-4']]);
    expect(() => names({ feature: 'tax', ac: 'AC-1' })).toThrow('No criterion is called "AC-1".');
    expect(() => names({ feature: 'ship' })).toThrow('No feature is called "ship".');
  });

  it('narrows a plan to the files that its tests are known to reach', () => {
    const mutants = [
      { file: 'src/cart.ts', reached: [0] },
      { file: 'src/tax.ts', reached: [3] },
    ];
    const known = { ...manifest, matrix: { tests: manifest.tests, mutants } };
    expect(planBehavioralCheck(known, { ac: 'AC-4' })[0].mutate).toEqual(['src/tax.ts']);
  });
});

describe('PROMISE-13: buildStrykerConfig', () => {
  it('keeps the base config, but for what would spoil the matrix', () => {
    const base = {
      testRunner: 'jest',
      checkers: ['typescript'],
      mutate: ['**'],
      incremental: true,
      coverageAnalysis: 'off',
    };
    expect(buildStrykerConfig(plan, Object.freeze(base))).toMatchObject({
      checkers: ['typescript'],
      mutate: ['src/cart.ts:1-9'],
      incremental: false,
      coverageAnalysis: 'perTest',
      disableBail: true,
      specCheck: { runner: 'jest', tests: [{ id: own }] },
    });
  });

  it('assumes no runner', () => {
    expect(() => buildStrykerConfig(plan, {})).toThrow('names no runner');
  });
});

describe('PROMISE-13: classifyVerdict', () => {
  const killed = { status: 'Killed', coveredBy: [own], killedBy: [own] };
  const survived = { status: 'Survived', coveredBy: [own] };

  it.each([
    ['four kills in five', [killed, killed, killed, killed, survived], 'killed', 0.8],
    ['three kills in four', [killed, killed, killed, survived], 'survived', 0.75],
    ["another test's kill", [{ ...killed, killedBy: [other] }], 'survived', 0],
    ["another test's mutant", [killed, { ...survived, coveredBy: [other] }], 'killed', 1],
    ['crashes alone', [{ ...killed, statusReason: CRASH_REASON }], 'survived', 1],
    ['timeouts alone', [{ status: 'Timeout', coveredBy: [own] }], 'timed-out', 1],
    ['errors alone', [{ status: 'RuntimeError', coveredBy: [own] }], 'inconclusive', 0],
    ['a run of no tests', [killed, { ...survived, testsCompleted: 0 }], 'inconclusive', 0.5],
    ['no mutants', [], 'no-coverage', 0],
  ])('judges %s', (_, mutants, verdict, killRate) => {
    expect(classifyVerdict(plan, mutants)).toMatchObject({
      featureId: 'cart',
      acName: 'AC-1',
      verdict,
      killRate,
    });
  });
});

it('PROMISE-13: aggregateByAc files each verdict under its feature and criterion', () => {
  const [a, b, c] = planBehavioralCheck(manifest).map((each) => classifyVerdict(each, []));
  expect(aggregateByAc([a, c, b])).toEqual({ cart: { 'AC-1': a, 'AC-2': b }, tax: { 'AC-4': c } });
});
