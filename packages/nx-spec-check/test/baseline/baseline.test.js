import { expect, it } from 'vitest';
import { applyBaseline } from '../../src/baseline/apply.js';
import { formatBaseline, parseBaseline } from '../../src/baseline/model.js';
import { recordRun } from '../../src/baseline/record.js';
import { criterion, finding, PROVEN, reportOf } from '../report/reports.js';

const run = { projectRoot: 'libs/billing', target: 'behavioral-check' };

/** A report with these scores by criterion number. `null` stands for not checked. */
function scored(scores, line = 4) {
  const criteria = Object.entries(scores).map(([number, score]) =>
    criterion(
      Number(number),
      'text',
      score === null ? {} : { ...PROVEN, score, verdict: score < 80 ? 'survived' : 'killed' },
    ),
  );
  const findings = criteria
    .filter(({ verdict }) => verdict === 'survived')
    .map(({ id }) => finding('weak-criterion', id, { line }));
  return reportOf(criteria, { outcome: findings.length > 0 ? 'failed' : 'passed', findings });
}

const recorded = recordRun([], scored({ 1: 100, 2: 33.3, 10: 0 }), run);
const codes = (findings) => findings.map(({ code, criterion: id }) => `${code} ${id}`);

it('is a sorted file with one entry a line', () => {
  const text = formatBaseline(recorded.toReversed());
  expect(text).toBe(`{
  "schemaVersion": 1,
  "findings": [
    {"project":"libs/billing","target":"behavioral-check","code":"weak-criterion","feature":"billing","criterion":"AC-2","score":33},
    {"project":"libs/billing","target":"behavioral-check","code":"weak-criterion","feature":"billing","criterion":"AC-10","score":0}
  ]
}
`);
  expect(parseBaseline(text)).toEqual(recorded);
});

it('PROMISE-12: excuses what it lists, on whatever line, and marks those criteria', () => {
  const report = applyBaseline(scored({ 1: 100, 2: 33.3, 10: 0 }, 99), recorded, run);
  expect(report).toMatchObject({
    outcome: 'passed',
    findings: [],
    notices: [{ excused: 'baseline' }, { excused: 'baseline' }],
  });
  expect(report.features[0].criteria.map(({ baselined }) => baselined)).toEqual([false, true, true]);
  expect(applyBaseline(report, recorded, run)).toEqual(report);
});

it('PROMISE-12: fails a new finding, a lower score, and the same finding in another project', () => {
  expect(codes(applyBaseline(scored({ 1: 50, 2: 20, 10: 0 }), recorded, run).findings)).toEqual([
    'weak-criterion AC-1',
    'weak-criterion AC-2',
  ]);
  expect(applyBaseline(scored({ 2: 40 }), recorded, { ...run, projectRoot: 'libs/other' }).outcome).toBe(
    'failed',
  );
});

it('PROMISE-12: points out a fixed entry, but not one that went unchecked', () => {
  const report = applyBaseline(scored({ 2: 100, 10: null }), recorded, run);
  expect(report.outcome).toBe('passed');
  expect(codes(report.notices)).toEqual(['baseline-fixed AC-2']);
});

it('PROMISE-12: counts findings that look alike', () => {
  const unknown = (amount) =>
    reportOf([], {
      outcome: 'failed',
      findings: Array(amount).fill({
        code: 'unknown-criterion',
        message: '',
        criterion: 'AC-9',
        file: 'a.spec.ts',
      }),
    });
  const entries = recordRun([], unknown(2), run);
  expect(applyBaseline(unknown(2), entries, run).findings).toHaveLength(0);
  expect(applyBaseline(unknown(3), entries, run).findings).toHaveLength(1);
});

it.for(['run-failed', 'load-failed', 'weak-change', 'guard-suspect'])(
  'PROMISE-12: never excuses %s',
  (code) => {
    const report = reportOf([], { outcome: 'failed', findings: [{ code, message: '' }] });
    expect(recordRun([], report, run)).toEqual([]);
    expect(applyBaseline(report, [{ project: run.projectRoot, target: run.target, code }], run).outcome).toBe(
      'failed',
    );
  },
);

it('keeps the entries of other projects and of unchecked criteria when it records again', () => {
  const other = { ...recorded[0], project: 'libs/other' };
  const entries = recordRun([...recorded, other], scored({ 1: 10, 2: 100, 10: null }), run);
  expect(entries).toEqual([recorded[1], other, expect.objectContaining({ criterion: 'AC-1', score: 10 })]);
});

it('only gets stricter when it is pruned', () => {
  const scores = (report) =>
    recordRun(recorded, report, run, true).map(({ criterion: id, score }) => [id, score]);
  expect(scores(scored({ 1: 10, 2: 20, 10: 100 }))).toEqual([['AC-2', 33]]);
  expect(scores(scored({ 2: 100, 10: 60 }))).toEqual([['AC-10', 60]]);
});

it.for(['', '<<<<<<< HEAD', '{"schemaVersion":1,"findings":[{"code":"x"}]}'])(
  'refuses the text %j by name',
  (text) => {
    expect(() => parseBaseline(text)).toThrow(/^spec-check\.baseline\.json could not be read/);
  },
);
