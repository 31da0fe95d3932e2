import type { FeatureReport, Finding, Report } from './model.js';
import { noticesOf } from './overview.js';
import { DRAFT_NOTE, rowsOf, RULE_NOTES, totalsOf, type Row, type Standing } from './standing.js';
import { firstOf, indented, printLines, type Line, type Style } from './terminal-lines.js';
import { mutantLines, section } from './terminal-mutants.js';
import { clip, count, oneLine, percent, placeOf } from './words.js';

const TEXT_WIDTH = 60;
const MAX_FINDINGS = 200;
const MAX_NOTICES = 50;
const STYLE_OF: Partial<Record<Standing['kind'], Style>> = {
  failing: 'red',
  baselined: 'yellow',
  waived: 'yellow',
  unchecked: 'dim',
  optional: 'dim',
};

export interface TerminalOptions {
  readonly color?: boolean;
  /** Where the full report is, for the last line. */
  readonly link?: string;
}

/** The matrix, the survivors, the findings and one line of totals. It ends with a line break. */
export function renderTerminal(report: Report, { color, link }: TerminalOptions = {}): string {
  const { findings, outcome } = report;
  const { accepted, baselined, notes } = noticesOf(report);
  const lines: Line[] = [
    ...report.features.flatMap((feature) => featureLines(report, feature)),
    ...mutantLines(report),
    ...section('Notes', [
      ...firstOf(notes, MAX_NOTICES, (notice) => findingLines(notice, '!')),
      ...(baselined.length > 0 ? [`  ~ The baseline excuses ${count(baselined.length, 'finding')}.`] : []),
    ]),
    ...section(
      'Accepted by a reviewer',
      firstOf(accepted, MAX_FINDINGS, (notice) => findingLines({ ...notice, fix: undefined }, '~')),
    ),
    ...section(
      outcome === 'error' ? 'The check could not run, so this says nothing about the tests' : 'Findings',
      firstOf(findings, MAX_FINDINGS, (finding) => findingLines(finding, '✗', 'red')),
    ),
    '',
    {
      text: [...totalsOf(report), ...(link ? [link] : [])].join(' · '),
      style: outcome === 'passed' ? 'green' : 'red',
    },
  ];
  return printLines(lines.slice(1), color);
}

function featureLines(report: Report, feature: FeatureReport): Line[] {
  const rows = rowsOf(report, [feature]).map((row) => ({
    ...row,
    text: clip(oneLine(row.criterion.text), TEXT_WIDTH),
  }));
  const widest = (cell: (row: (typeof rows)[number]) => string) =>
    rows.reduce((width, row) => Math.max(width, cell(row).length), 0);
  const idWidth = Math.min(
    TEXT_WIDTH,
    widest(({ criterion }) => criterion.id),
  );
  const textWidth = widest(({ text }) => text);
  const labelWidth = widest(({ standing }) => standing.label);
  const rules = new Set(rows.map(({ criterion }) => criterion.rule));
  return [
    '',
    { text: `${feature.id}  ${feature.spec}`, style: 'bold' },
    ...(rows.length > 0 ? [''] : []),
    ...rows.map((row): Line => {
      const { criterion, standing, text } = row;
      const cells = [
        criterion.id.padEnd(idWidth),
        text.padEnd(textWidth),
        standing.label.padEnd(labelWidth),
        ...(criterion.checked ? [percent(criterion.score).padStart(4)] : []),
        remarkOn(row),
      ];
      return { text: `  ${standing.mark} ${cells.join('  ')}`, style: STYLE_OF[standing.kind] };
    }),
    ...(['shared', 'own'] as const).flatMap((rule) =>
      rules.has(rule) ? { text: `    ${rule} rule: ${RULE_NOTES[rule]}.`, style: 'dim' as const } : [],
    ),
    ...(feature.draft ? ['', { text: `  ${DRAFT_NOTE}`, style: 'yellow' as const }] : []),
  ];
}

/** The evidence rule is the usual one, and goes without saying. */
function remarkOn({ criterion: { waiver, rule } }: Row): string {
  if (waiver) return oneLine(waiver);
  return rule && rule !== 'evidence' ? `${rule} rule` : '';
}

function findingLines(finding: Finding, mark: string, style?: Style): Line[] {
  const [first, ...rest] = finding.message.split(/\r?\n/);
  const place = placeOf(finding);
  return [
    { text: `  ${mark} ${place ? `${place}  ` : ''}${first}`, style },
    ...rest.map((line) => `    ${line}`),
    ...(finding.fix ? indented(finding.fix, '    ') : []),
  ];
}
