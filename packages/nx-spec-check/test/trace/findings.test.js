import { describe, expect, it } from 'vitest';
import { traceMerged } from '../../src/trace/merge-manifests.js';
import { specsOf } from '../spec/read.js';
import { specText, test, traced } from './cite.js';

const summary = ({ outcome, features, findings }) =>
  [
    outcome,
    ...features.flatMap(({ criteria }) => criteria.map(({ status }) => status)),
    ...findings.map(({ code }) => code),
  ].join(' ');
const run = (spec, statuses, options) =>
  traced(
    { 'lib/SPEC.md': spec },
    statuses.map((status) => test('AC-1', { status })),
    options,
  ).report;

it.each([
  [['passed'], 'passed passed'],
  [['passed', 'skipped'], 'passed passed'],
  [[], 'failed untested untested-criterion'],
  [['skipped'], 'failed skipped skipped-criterion'],
  [['todo'], 'failed skipped skipped-criterion'],
  [['expected-failure'], 'failed skipped skipped-criterion'],
  [['passed', 'failed'], 'failed failing failing-criterion'],
])('PROMISE-1: judges a criterion whose tests are %j', (statuses, expected) => {
  expect(summary(run(specText('AC-1'), statuses))).toBe(expected);
});

it('PROMISE-1: points at the spec for a missing test, and at the test that is at fault', () => {
  const tests = [test('AC-2', { line: 3 }), test('AC-2 twice', { line: 7, status: 'failed' })];
  expect(traced({ 'lib/SPEC.md': specText('AC-1', 'AC-2') }, tests).report.findings).toEqual([
    {
      code: 'untested-criterion',
      feature: 'lib',
      criterion: 'AC-1',
      file: 'lib/SPEC.md',
      line: 1,
      message: 'No test cites AC-1.',
      fix: 'Put "AC-1" in the title of a test that checks it.',
    },
    {
      code: 'failing-criterion',
      feature: 'lib',
      criterion: 'AC-2',
      file: 'lib/a.test.ts',
      line: 7,
      message: 'AC-2 has a failing test: "AC-2 twice".',
      fix: expect.any(String),
    },
  ]);
});

it('PROMISE-1: judges an optional criterion only once it is cited', () => {
  const { report } = traced({ 'lib/SPEC.md': specText('AC-1', 'FR-1', 'FR-2') }, [
    test('AC-1'),
    test('FR-2', { status: 'todo' }),
  ]);
  expect(summary(report)).toBe('failed passed untested skipped skipped-criterion');
});

it('PROMISE-4: lets a waiver stand in for a test, but not excuse a failing one', () => {
  const spec = '- AC-1: looks right (waived: judged by eye)';
  expect(run(spec, [])).toMatchObject({
    outcome: 'passed',
    features: [{ criteria: [{ status: 'untested', waived: true, waiver: 'judged by eye' }] }],
  });
  expect(summary(run(spec, ['failed']))).toBe('failed failing failing-criterion');
});

it('PROMISE-4: reports on a draft without failing', () => {
  const { report } = traced({ 'lib/SPEC.md': `---\ndraft: true\n---\n${specText('AC-1', 'AC-2')}` }, [
    test('AC-1', { status: 'failed' }),
    test('AC-7'),
  ]);
  expect(summary(report)).toBe('passed failing untested');
  expect(report.notices.map(({ code }) => code)).toEqual([
    'failing-criterion',
    'untested-criterion',
    'unknown-criterion',
  ]);
});

it('PROMISE-2: fails on a run that failed anywhere', () => {
  const files = { 'lib/SPEC.md': specText('AC-1') };
  expect(summary(traced(files, [test('AC-1'), test('other', { status: 'failed' })]).report)).toBe(
    'failed passed run-failed',
  );
  expect(
    summary(run(specText('AC-1'), ['passed'], { faults: [{ kind: 'load-failed', message: 'a' }] })),
  ).toBe('failed passed load-failed');
  expect(summary(run(specText('AC-1'), [], { faults: [{ kind: 'bad-report', message: 'a' }] }))).toBe(
    'error untested bad-report',
  );
});

it('tells apart the tests that share a line or a title', () => {
  const { manifest } = traced({ 'lib/SPEC.md': specText('AC-1') }, [
    test('other'),
    test('AC-1'),
    test('AC-1'),
    test('AC-1', { file: 'lib/b.test.ts' }),
  ]);
  expect(manifest.tests.map(({ id, namesakes }) => [id, namesakes])).toEqual([
    ['lib/a.test.ts:1#1', 0],
    ['lib/a.test.ts:1#2', 1],
    ['lib/b.test.ts:1#0', 0],
  ]);
});

describe('a root-level spec', () => {
  const shared = { 'specs/fares.md': specText('AC-1', 'AC-2', 'AC-3') };

  it('is judged in the merge, on the tests of every project', () => {
    const parts = [
      traced({ 'lib/SPEC.md': specText('AC-3') }, [test('AC-1'), test('AC-3')], { shared }),
      traced(
        {},
        [test('AC-1', { file: 'app/a.test.ts', status: 'skipped' }), test('AC-2', { file: 'app/a.test.ts' })],
        { shared },
      ),
    ];
    expect(parts.map(({ report }) => summary(report))).toEqual(['passed passed', 'passed']);
    const { report, manifest } = traceMerged({
      shared: specsOf(shared),
      manifests: parts.map((part) => part.manifest),
    });
    expect(summary(report)).toBe('failed passed passed untested untested-criterion');
    expect(manifest.tests).toHaveLength(3);
  });

  it('gets nothing from a project’s spec of the same name', () => {
    const { manifest } = traced({ 'lib/fares.spec.md': specText('AC-1') }, [test('AC-1')], { shared });
    expect(manifest.tests).toHaveLength(1);
    expect(traceMerged({ shared: specsOf(shared), manifests: [manifest] }).manifest.tests).toEqual([]);
  });

  it('PROMISE-2: fails the project whose test fails', () => {
    expect(summary(traced({}, [test('AC-1', { status: 'failed' })], { shared }).report)).toBe(
      'failed run-failed',
    );
  });
});
