import type { FeatureReport, Finding, MutantReport, Report } from '../model.js';
import { linesByFile, mutantsById, sortMutants, UNSEEN_NOTE } from '../mutants.js';
import { noticesOf, OUTCOMES, titleOf } from '../overview.js';
import { DRAFT_NOTE, rowsOf, totalsOf } from '../standing.js';
import { count, nameCriteria, placeOf } from '../words.js';
import { criterionRow, firstItems, mutantFigure } from './criterion.js';
import { markup, type Content, type Markup } from './markup.js';

const MAX_ITEMS = 200;
/** With more than these, open lists and rows would bury the matrix. */
const FEW = 5;

/** One report: its findings, its matrix, and the mutants that no criterion answers for. */
export function projectSection(report: Report, position: number): Markup {
  const { findings, outcome } = report;
  const { accepted, baselined, notes } = noticesOf(report);
  const { tolerated, unseen, unreached, ignored } = sortMutants(report);
  const mutants = mutantsById(report);
  const failing = rowsOf(report).filter(({ standing }) => standing.kind === 'failing');
  const excused = (finding: Finding) => findingItem({ ...finding, fix: undefined });
  return markup`<section class="project" data-position="${position}">
    <h2>${titleOf(report)} <span class="outcome" data-outcome="${outcome}">${OUTCOMES[outcome].mark} ${OUTCOMES[outcome].label}</span></h2>
    <p class="quiet">${totalsOf(report).join(' · ')}</p>
    ${list(outcome === 'error' ? 'Why the check could not run' : 'Findings', findings, findingItem, findings.length <= FEW)}
    ${list('Accepted by a reviewer', accepted, excused, true)}
    ${report.features.map((feature) => featureSection(report, feature, mutants, failing.length <= FEW))}
    ${list('Notes', notes, findingItem, notes.length <= FEW)}
    ${list('Excused by the baseline', baselined, excused)}
    ${list('Survivors that fail no criterion', tolerated, ({ mutant }) => survivorItem(mutant))}
    ${list(`Unseen survivors: each ${UNSEEN_NOTE}`, unseen, survivorItem)}
    ${list('Files with code that no criterion reaches', linesByFile(unreached), ({ file, lines, mutants: amount }) => markup`<code>${file}:${lines}</code> ${count(amount, 'mutant')}`)}
    ${list('Ignored mutants', ignored, (mutant) => mutantFigure(mutant, mutant.reason ?? 'No reason given.'))}
    ${mutants.size > 0 && markup`<p><button type="button" data-source="">Show all mutated code</button></p>`}
  </section>`;
}

function featureSection(
  report: Report,
  feature: FeatureReport,
  mutants: ReadonlyMap<string, MutantReport>,
  openFailing: boolean,
): Markup {
  return markup`<section class="feature">
    <h3>${feature.id} <code class="quiet">${feature.spec}</code></h3>
    ${feature.draft && markup`<p>${DRAFT_NOTE}</p>`}
    <div class="matrix">${rowsOf(report, [feature]).map((row) => criterionRow(row, mutants, openFailing && row.standing.kind === 'failing'))}</div>
  </section>`;
}

function survivorItem(mutant: MutantReport): Markup {
  const missed = mutant.missedBy.length > 0;
  return mutantFigure(
    mutant,
    `${missed ? 'Missed' : 'Reached'} by ${nameCriteria(missed ? mutant.missedBy : mutant.reachedBy, true)}.`,
  );
}

function findingItem(finding: Finding): Markup {
  return markup`<code>${placeOf(finding)}</code> <span class="message">${finding.message}</span> <span class="quiet">${finding.fix}</span>`;
}

export function list<Item>(
  title: string,
  items: readonly Item[],
  render: (item: Item) => Content,
  open = false,
): Content {
  return (
    items.length > 0 &&
    markup`<details class="list" ${open && 'open'}><summary>${title} (${items.length})</summary><ul>${firstItems(items, MAX_ITEMS, render)}</ul></details>`
  );
}
