import type { Mutant, Report } from './model.js';
import {
  diffOf,
  linesByFile,
  mutantPlace,
  sortMutants,
  tellWitness,
  UNSEEN_NOTE,
  type BlamedMutant,
} from './mutants.js';
import { firstOf, type Line } from './terminal-lines.js';
import { clip, count, nameCriteria } from './words.js';

const MAX_TELLING = 60;
const MAX_OTHERS = 30;
const MAX_WITNESSES = 3;

/** The mutants that were not killed. Those that fail the run come first, right under the matrix. */
export function mutantLines(report: Report): Line[] {
  const { telling, tolerated, unseen, unreached, ignored } = sortMutants(report);
  const qualified = report.features.length > 1;
  const blamed = ({ mutant, blames }: BlamedMutant): Line[] => [
    '',
    `  ${nameCriteria(blames.length > 0 ? blames.map(({ ref }) => ref) : mutant.missedBy, qualified)}  ${mutantPlace(mutant)}`,
    ...diffLines(mutant),
    ...[
      ...new Set(
        blames.flatMap(({ criterion, witness }) => (witness ? tellWitness(criterion, witness) : [])),
      ),
    ]
      .slice(0, MAX_WITNESSES)
      .map((told) => `    ${told}`),
  ];
  const reasons = Map.groupBy(ignored, ({ reason }) => reason ?? 'no reason given');
  return [
    ...firstOf(fairly(telling), MAX_TELLING, blamed),
    ...section(
      `Survivors that fail no criterion (${tolerated.length})`,
      firstOf(tolerated, MAX_OTHERS, blamed),
    ),
    ...section(
      `Unseen survivors (${unseen.length}): each ${UNSEEN_NOTE}`,
      firstOf(unseen, MAX_OTHERS, (mutant) => [
        '',
        `  ${mutantPlace(mutant)}  reached by ${nameCriteria(mutant.reachedBy, qualified)}`,
        ...diffLines(mutant),
      ]),
    ),
    ...section(
      'Code that no criterion reaches',
      firstOf(linesByFile(unreached), MAX_OTHERS, ({ file, lines, mutants }) => [
        `  ${file}:${clip(lines, 80)}  (${count(mutants, 'mutant')})`,
      ]),
    ),
    ...section(
      `Ignored mutants (${ignored.length})`,
      firstOf(
        [...reasons].flatMap(([reason, group]) => linesByFile(group).map((place) => ({ ...place, reason }))),
        MAX_OTHERS,
        ({ file, lines, mutants, reason }) => [
          `  ${file}:${clip(lines, 80)}  (${count(mutants, 'mutant')})  ${reason}`,
        ],
      ),
    ),
  ];
}

/** When not all fit, each criterion's most telling mutants come before any criterion's lesser ones. */
function fairly(telling: readonly BlamedMutant[]): readonly BlamedMutant[] {
  if (telling.length <= MAX_TELLING) return telling;
  const groups = Map.groupBy(telling, ({ blames }) => blames[0]?.criterion);
  const share = Math.max(1, Math.floor(MAX_TELLING / groups.size));
  return [...new Set([...[...groups.values()].flatMap((group) => group.slice(0, share)), ...telling])];
}

function diffLines(mutant: Mutant): Line[] {
  return diffOf(mutant).map((line) => ({
    text: `    ${line}`,
    style: line.startsWith('-') ? 'red' : 'green',
  }));
}

export function section(heading: string, lines: readonly Line[]): Line[] {
  return lines.length === 0 ? [] : ['', { text: heading, style: 'bold' }, ...lines];
}
