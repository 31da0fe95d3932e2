import { expect, it } from 'vitest';
import { diffOf } from '../../src/report/mutants.js';
import { renderTerminal } from '../../src/report/terminal.js';
import { criterion, failedReport, finding, mutant, PROVEN, reportOf, TRICKY } from './reports.js';

it('prints the matrix, then each kind of mutant apart, then the findings', () => {
  expect(renderTerminal(failedReport(), { link: 'index.html' })).toBe(`billing  libs/billing/SPEC.md

  ✓ AC-1  totals include tax               killed    100%
  ✗ AC-2  refunds never exceed the charge  survived   33%
  ~ AC-3  refunds look right               waived    checked by eye

  AC-2  libs/billing/src/refund.ts:3:10
    - return Math.min(amount, charged);
    + return Math.max(amount, charged);
    "AC-2: caps a refund" (libs/billing/src/refund.spec.ts:20) saw 900 instead of 500, and still passed.

Unseen survivors (1): each needs another input, or is equivalent

  libs/billing/src/refund.ts:2:7  reached by AC-2
    - if (amount < 0) throw new RangeError('negative');
    + if (amount <= 0) throw new RangeError('negative');

Code that no criterion reaches
  libs/billing/src/refund.ts:7  (1 mutant)

Ignored mutants (1)
  libs/billing/src/refund.ts:2  (1 mutant)  wording is free

Findings
  ✗ libs/billing/SPEC.md:4  AC-2 is weak.
    Tighten the assertions, or waive the criterion.

1 of 3 criteria proven · 1 waived · 6 mutants · score 50% · 1 finding · index.html
`);
});

it('says which rule judged, when it was not the usual one', () => {
  const text = renderTerminal(reportOf([criterion(1, 'adds', { ...PROVEN, rule: 'shared' })]));
  expect(text).toContain(
    '✓ AC-1  adds  killed  100%  shared rule\n    shared rule: no asserted values could be recorded',
  );
});

it('never shows a criterion that was not checked as proven', () => {
  const text = renderTerminal(reportOf([criterion(1, 'adds')], { since: 'main' }));
  expect(text).toContain('? AC-1  adds  not checked');
  expect(text).toContain('0 of 1 criterion proven · 1 not checked');
});

it('says that nothing in a draft is proven, whatever its verdict', () => {
  const report = reportOf([criterion(1, 'adds', PROVEN)]);
  report.features[0].draft = true;
  const text = renderTerminal(report);
  expect(text).toContain('nothing in it is proven yet');
  expect(text).toContain('0 of 1 criterion proven · 1 in draft');
  expect(text).not.toContain('✓');
});

it('tells "could not run" from weak tests', () => {
  const report = reportOf([], {
    outcome: 'error',
    features: [],
    findings: [{ code: 'x', message: 'It broke.' }],
  });
  expect(renderTerminal(report)).toBe(
    'The check could not run, so this says nothing about the tests\n  ✗ It broke.\n\nCould not run\n',
  );
});

it('claims no criteria for a report without specs', () => {
  expect(renderTerminal(reportOf([], { features: [], since: 'main' }))).toBe(
    'Nothing weakens the checks since main\n',
  );
});

it('lists what a reviewer accepted', () => {
  const notices = [finding('guard-suspect', 'AC-1', { excused: 'accepted', fix: 'Undo.' })];
  expect(renderTerminal(reportOf([], { notices }))).toContain(
    'Accepted by a reviewer\n  ~ libs/billing/SPEC.md:4  AC-1 is weak.\n\n',
  );
});

it('says only that a value changed when witnesses are off', () => {
  const report = failedReport();
  report.features[0].criteria[1].survivors[0].witness = { test: 't2' };
  expect(renderTerminal(report)).toContain('saw another value, and still passed.');
});

it("keeps a user's text from moving the cursor or commanding a CI runner", () => {
  const text = renderTerminal(failedReport(TRICKY));
  expect(text).toContain('\\u001b[2J');
  expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e|^\s*::|##\[/mu);
});

it('uses colour only when asked', () => {
  expect(renderTerminal(failedReport(), { color: true })).toContain('\x1b[31m  ✗ AC-2');
});

it('shows the changed part of a very long line', () => {
  const lines = `${'x'.repeat(500)} a + 1;`;
  const long = {
    ...mutant('a + 1', 'a - 1'),
    lines,
    start: { line: 1, column: 502 },
    end: { line: 1, column: 507 },
  };
  expect(diffOf(long)).toEqual([`- …${'x'.repeat(59)} a + 1;`, `+ …${'x'.repeat(59)} a - 1;`]);
});
