import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { renderFixPrompt } from '../../src/report/fix-prompt.js';
import { renderAnnotations } from '../../src/report/github.js';
import { codeSpan, plain } from '../../src/report/markdown-text.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { toMutationJson } from '../../src/report/mutation-json.js';
import { reportJson } from '../../src/report/report-json.js';
import { oneLine } from '../../src/report/words.js';
import {
  criterion,
  failedReport,
  FILE,
  finding,
  overviewOf,
  PROVEN,
  reportOf,
  SOURCE,
  TRICKY,
} from './reports.js';
import { mutationErrors, reportErrors } from './schemas.js';

const markdown = new MarkdownIt({ html: true, linkify: true });
/** The elements of a document, without their text. */
const outline = (text) => markdown.render(text).match(/<[^>]*>/g);

describe('report.json', () => {
  const report = failedReport(TRICKY);
  const withMutants = (length) => ({ ...report, mutants: Array.from({ length }, () => report.mutants[0]) });

  it.each([undefined, 0, 1, 2, 20_000])('holds the whole report, with %s mutants', (count) => {
    const given = count === undefined ? { ...report, mutants: undefined } : withMutants(count);
    expect(JSON.parse([...reportJson(given)].join(''))).toEqual(given);
  });

  it('is never held as one text when it is large', () => {
    const lengths = [...reportJson(withMutants(20_000))].map(({ length }) => length);
    expect(lengths.length).toBeGreaterThan(3);
    expect(Math.max(...lengths)).toBeLessThan(1.1e6);
  });
});

describe('the Markdown summary', () => {
  it('puts failing projects first, with findings, witnesses and the matrix', () => {
    const text = renderMarkdown(
      overviewOf(reportOf([criterion(1, 'adds', PROVEN)], { project: 'cart' }), failedReport()),
    );
    expect(text).toMatch(/^## spec-check: ✗ Failed: 1 finding\n[^]*Failed \| billing[^]*Passed \| cart/);
    expect(text).toContain('- `libs/billing/SPEC.md:4` AC-2 is weak. Tighten');
    expect(text).toContain('saw `900` instead of `500`');
    expect(text).toContain('| ✗ | billing | AC-2 | refunds never exceed the charge | survived | 33% |');
  });

  it("gets no markup from a user's text", () => {
    expect(outline(renderMarkdown(overviewOf(failedReport(TRICKY))))).toEqual(
      outline(renderMarkdown(overviewOf(failedReport()))),
    );
  });

  it('shows any text as it is', async () => {
    const text = fc
      .string({ unit: fc.constantFrom(...'\\`*_[]()<>|~&#!-+=1.: a;\n', 'http://a.b', 'www.', 'amp') })
      .map((each) => each + 'z');
    const escape = markdown.utils.escapeHtml;
    const property = fc.property(text, (each) => {
      expect(markdown.render(plain(each))).toBe(`<p>${escape(oneLine(each))}</p>\n`);
      expect(markdown.renderInline(codeSpan(oneLine(each)))).toBe(`<code>${escape(oneLine(each))}</code>`);
    });
    await fc.assert(property, { seed: 6, numRuns: 500 });
  });

  it('stays within what GitHub takes for a step', () => {
    const criteria = Array.from({ length: 300 }, (_, at) => criterion(at, '語'.repeat(200)));
    const text = renderMarkdown(overviewOf(...Array(40).fill(reportOf(criteria))));
    expect(Buffer.byteLength(text)).toBeLessThan(2 ** 20);
    expect(text).toContain('The rest is in the HTML report.');
  });
});

describe('annotations', () => {
  it("mark the criterion's line and the mutant's, from the root of the repository", () => {
    expect(renderAnnotations([failedReport()], 'web/').split('\n')).toEqual([
      '::error file=web/libs/billing/SPEC.md,line=4,title=spec-check weak-criterion::AC-2 is weak.%0ATighten the assertions, or waive the criterion.',
      '::warning file=web/libs/billing/src/refund.ts,line=3,title=spec-check surviving mutant::- return Math.min(amount, charged);%0A+ return Math.max(amount, charged);%0A"AC-2: caps a refund" (libs/billing/src/refund.spec.ts:20) saw 900 instead of 500, and still passed.',
      '',
    ]);
  });

  it("get no command and no property from a user's text", () => {
    const findings = [{ code: 'x', message: '5%0A\r\n::stop-commands::x', file: 'a,line=9::b%.md' }];
    expect(renderAnnotations([reportOf([], { findings })])).toBe(
      '::error file=a%2Cline=9%3A%3Ab%25.md,title=spec-check x::5%250A%0A::stop-commands::x\n',
    );
  });
});

describe('the fix prompt', () => {
  const prompt = renderFixPrompt([failedReport()]);

  it('gives the failing criterion with its text, its tests and its witnesses', () => {
    expect(prompt).toContain(
      '### `billing/AC-2` in `libs/billing/SPEC.md:4`\n\n```text\nrefunds never exceed the charge\n```',
    );
    expect(prompt).toContain('- `AC-2: caps a refund` (`libs/billing/src/refund.spec.ts:20`, passed)');
    expect(prompt).toContain('+ return Math.max(amount, charged);');
    expect(prompt).toContain('saw `900` instead of `500`');
    expect(prompt).toContain('`npx nx run billing:behavioral-check`');
  });

  it('sets the rules', () => {
    expect(prompt).toMatch(/Strengthen the tests only[^]*Leave source code, specs[^]*stop, and report it/);
  });

  it('sets as work neither unseen survivors, nor proven criteria, nor a waiver', () => {
    const strict = failedReport();
    Object.assign(strict.features[0].criteria[1], { rule: 'own', survivors: [{ mutant: 'amount <= 0' }] });
    strict.findings.push({ code: 'low-score', message: 'The score is low.' });
    for (const text of [prompt, renderFixPrompt([strict])])
      expect(text).not.toMatch(/amount <= 0|AC-1|or waive the/);
  });

  it('asks to restore what the guard found, and does not say how to accept it', () => {
    const findings = [finding('guard-criterion-waived', 'AC-1', { fix: 'Use --accept.' })];
    const text = renderFixPrompt([reportOf([criterion(1, 'adds')], { outcome: 'failed', findings })]);
    expect(text).toMatch(/The check itself was changed\n\nRestore these[^]*AC-1 is weak/);
    expect(text).not.toContain('--accept');
  });

  it("gets no markup from a user's text", () => {
    expect(outline(renderFixPrompt([failedReport(TRICKY)]))).toEqual(outline(prompt));
  });
});

describe('JSON', () => {
  it("gives Stryker's form, valid against its schema, with criteria for tests", () => {
    const json = toMutationJson(failedReport(), new Map([[FILE, SOURCE]]));
    expect(mutationErrors(json)).toEqual([]);
    expect(json.files[FILE]).toMatchObject({ source: SOURCE, language: 'typescript' });
    expect(json.files[FILE].mutants.map(({ status }) => status)).toEqual([
      'Survived',
      'Killed',
      'Ignored',
      'Survived',
      'Killed',
      'NoCoverage',
    ]);
    expect(json.files[FILE].mutants[1]).toMatchObject({
      coveredBy: ['billing/AC-1', 'billing/AC-2'],
      killedBy: ['billing/AC-1'],
    });
    expect(json.testFiles['libs/billing/SPEC.md'].tests[0]).toEqual({
      id: 'billing/AC-1',
      name: 'AC-1 totals include tax',
    });
  });

  it('has a schema that takes a report and refuses a wrong one', () => {
    expect(reportErrors(failedReport())).toEqual([]);
    expect(reportErrors(reportOf([criterion(1, 'adds', { verdict: 'fine' })]))).toHaveLength(1);
  });
});
