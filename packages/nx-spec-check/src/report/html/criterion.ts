import type { CellCounts, CriterionReport, Mutant, MutantReport, Survivor } from '../model.js';
import { diffOf, mutantPlace, tellWitness } from '../mutants.js';
import { criterionName } from '../mutation-json.js';
import { RULE_NOTES, type Row } from '../standing.js';
import { percent, placeOf } from '../words.js';
import { markup, type Content, type Markup } from './markup.js';

const MAX_SURVIVORS = 5;
const MAX_TESTS = 50;
const CELL_NAMES: Record<keyof CellCounts, string> = {
  asserted: 'caught by an assertion',
  crashed: 'crashed',
  timedOut: 'timed out',
  missed: 'missed',
  unseen: 'unseen',
};

/** One row of the matrix, which opens to show the evidence. */
export function criterionRow(row: Row, mutants: ReadonlyMap<string, MutantReport>, open: boolean): Markup {
  const { feature, criterion, standing } = row;
  const { id, text, line, tests, waiver, rule, cells, score, survivors = [] } = criterion;
  const name = criterionName({ feature: feature.id, id });
  const counts = Object.entries(cells ?? {}).filter(([, amount]) => amount > 0);
  return markup`<details class="criterion" data-kind="${standing.kind}" ${open && 'open'}>
    <summary>
      <span class="mark" aria-hidden="true">${standing.mark}</span>
      <b>${id}</b>
      <span class="text">${text}</span>
      <span class="label">${standing.label}</span>
      <span class="score">${percent(score)}</span>
    </summary>
    <div class="evidence">
      <p class="quiet"><code>${feature.spec}:${line}</code>${rule && ` · ${rule} rule: ${RULE_NOTES[rule]}`}</p>
      ${waiver !== undefined && markup`<p>Waived: ${waiver}</p>`}
      ${tests.length === 0 ? markup`<p>No test cites it.</p>` : testList(criterion)}
      ${survivors.slice(0, MAX_SURVIVORS).map((each) => survivorFigure(criterion, each, mutants.get(each.mutant)))}
      ${
        counts.length > 0 &&
        markup`<p><button type="button" data-source="${name}">Show the code that ${id} reaches</button>
          <span class="quiet">Mutants: ${counts.map(([kind, amount]) => `${amount} ${CELL_NAMES[kind as keyof CellCounts]}`).join(', ')}</span></p>`
      }
    </div>
  </details>`;
}

function testList({ tests }: CriterionReport): Markup {
  return markup`<ul aria-label="Tests">${firstItems(
    tests,
    MAX_TESTS,
    (test) => markup`${test.title} <span class="quiet"><code>${placeOf(test)}</code> ${test.status}</span>`,
  )}</ul>`;
}

function survivorFigure(criterion: CriterionReport, { witness }: Survivor, mutant?: Mutant): Content {
  return mutant && mutantFigure(mutant, witness && tellWitness(criterion, witness));
}

export function mutantFigure(mutant: Mutant, remark?: string): Markup {
  const lines = diffOf(mutant).map((line) =>
    line.startsWith('-') ? markup`<del>${line}</del>` : markup`<ins>${line}</ins>`,
  );
  return markup`<figure><figcaption><code>${mutantPlace(mutant)}</code></figcaption><pre>${lines}</pre>${
    remark !== undefined && markup`<p>${remark}</p>`
  }</figure>`;
}

/** The first items of a list, then one that counts the rest. */
export function firstItems<Item>(
  items: readonly Item[],
  limit: number,
  render: (item: Item) => Content,
): Content {
  const rest = items.length - limit;
  return [
    items.slice(0, limit).map((item) => markup`<li>${render(item)}</li>`),
    rest > 0 && markup`<li>… and ${rest} more in report.json</li>`,
  ];
}
