import { bullets, codeSpan, documentOf, fenced, plain } from './markdown-text.js';
import type { Finding, Report } from './model.js';
import { diffOf, mutantPlace, sortMutants, tellWitness, type BlamedMutant } from './mutants.js';
import { headline, LEFT_OVER_NOTE, noticesOf, OUTCOMES, titleOf, type Overview } from './overview.js';
import { DRAFT_NOTE, rowsOf, totalsOf, type Row } from './standing.js';
import { clip, count, nameCriteria, percent, placeOf } from './words.js';

/** GitHub drops a step summary of more than 1 MiB, and a character takes up to three bytes. */
const MAX_LENGTH = 300_000;
const MAX_ITEMS = 50;
const MAX_ROWS = 200;
const MAX_MUTANTS = 10;

/** A summary for a pull request: a table of the projects, then each one's findings, failing ones first. */
export function renderMarkdown(overview: Overview): string {
  const { leftOvers } = overview;
  const reports = overview.reports.toSorted(
    (a, b) => Number(a.outcome === 'passed') - Number(b.outcome === 'passed'),
  );
  const blocks = [
    `## spec-check: ${headline(overview)}`,
    ...table(['Result', 'Target', 'Totals'], reports, (report) => [
      `${OUTCOMES[report.outcome].mark} ${OUTCOMES[report.outcome].label}`,
      titleOf(report),
      totalsOf(report).join(' · '),
    ]),
    ...titled(
      '### Out of date',
      bullets(leftOvers, MAX_ITEMS, ({ folder, reason }) => `${codeSpan(folder)}: ${plain(reason)}`),
    ),
    ...(leftOvers.length > 0 ? [LEFT_OVER_NOTE] : []),
    ...reports.flatMap(reportBlocks),
  ];
  let length = 0;
  const fitting = blocks.filter((block) => (length += block.length) <= MAX_LENGTH);
  return documentOf(
    fitting.length < blocks.length ? [...fitting, 'The rest is in the HTML report.'] : blocks,
  );
}

function reportBlocks(report: Report): string[] {
  const { accepted, baselined, notes } = noticesOf(report);
  const rows = rowsOf(report).toSorted(
    (a, b) => Number(b.standing.kind === 'failing') - Number(a.standing.kind === 'failing'),
  );
  const matrix = table(['', 'Feature', 'Criterion', 'Text', 'Result', 'Score'], rows, rowCells);
  return titled(`### ${plain(titleOf(report))}`, [
    ...bullets(report.findings, MAX_ITEMS, findingText),
    ...sortMutants(report).telling.slice(0, MAX_MUTANTS).flatMap(mutantBlocks),
    ...titled(
      '**Accepted by a reviewer**',
      bullets(accepted, MAX_ROWS, (each) => findingText({ ...each, fix: undefined })),
    ),
    ...titled('**Notes**', bullets(notes, MAX_ITEMS, findingText)),
    ...(baselined.length > 0 ? [`The baseline excuses ${count(baselined.length, 'finding')}.`] : []),
    ...report.features.filter(({ draft }) => draft).map(({ spec }) => `${codeSpan(spec)}: ${DRAFT_NOTE}`),
    ...matrix.map(
      (text) =>
        `<details><summary>${count(rows.length, 'criterion', 'criteria')}</summary>\n\n${text}\n\n</details>`,
    ),
  ]);
}

function rowCells({ feature, criterion, standing }: Row): string[] {
  const { id, text, waiver, rule, score } = criterion;
  const remark = waiver ?? (rule && rule !== 'evidence' ? `${rule} rule` : undefined);
  return [
    standing.mark,
    feature.id,
    id,
    text,
    standing.label + (remark ? ` (${remark})` : ''),
    percent(score),
  ];
}

function mutantBlocks({ mutant, blames }: BlamedMutant): string[] {
  const seen = blames.find(({ witness }) => witness);
  return [
    `**${plain(
      nameCriteria(
        blames.map(({ ref }) => ref),
        false,
      ),
    )}** ${codeSpan(mutantPlace(mutant))}`,
    fenced('diff', diffOf(mutant)),
    ...(seen?.witness ? [tellWitness(seen.criterion, seen.witness, codeSpan)] : []),
  ];
}

export function findingText(finding: Finding): string {
  const place = placeOf(finding);
  return `${place && `${codeSpan(place)} `}${plain(`${clip(finding.message, 1000)} ${finding.fix ?? ''}`)}`;
}

function table<Item>(
  heads: readonly string[],
  items: readonly Item[],
  cells: (item: Item) => string[],
): string[] {
  if (items.length === 0) return [];
  const rows = items.slice(0, MAX_ROWS).map((item) => cells(item).map((cell) => plain(clip(cell, 160))));
  const rest = items.length > MAX_ROWS ? `\n\n… and ${items.length - MAX_ROWS} more` : '';
  return [[heads, heads.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n') + rest];
}

function titled(title: string, blocks: readonly string[]): string[] {
  return blocks.length === 0 ? [] : [title, ...blocks];
}
