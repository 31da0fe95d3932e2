import { headingsOver, type Block } from './block.js';
import type { IdDefinition } from './format.js';
import { idKey } from './ids.js';
import { openingId, type Opening } from './opening-id.js';
import { isStruck } from './retired.js';
import { saysAcceptance } from './vocabulary.js';

/** Sections whose IDs are no criteria of this spec. Only a whole heading counts, as a feature can be about such things. */
const ASIDE =
  /^[^\p{L}]*(?:change ?log|(?:revision|change|document) history|(?:requirements? )?traceability(?: matrix)?|out of scope|non-goals|related (?:specs?|documents|criteria)|see also)[^\p{L}]*$/iu;
/** Sections that go through the criteria once more. */
const RECAP =
  /\b(?:summary|overview|coverage|traceability|mapping|checklist|status|progress|verification|validation|tests?|testing|tasks|subtasks|notes?|questions|history|implementation|results|review|clarifications|done|rationale|risks|dependencies|references)\b/i;

/** Of the places that open with one ID, those of the best rank define it. The others repeat it. */
const RANK = { firm: 0, loose: 1, row: 2, recap: 3, prose: 4 } as const;

interface Candidate extends Opening {
  readonly block: Block;
  readonly key: string;
  readonly rank: number;
  /** Its heading reads like that of a recap. */
  readonly inRecap: boolean;
}

/** Tells definitions from mentions. An ID that is really defined twice comes back twice. */
export function findIdDefinitions(blocks: readonly Block[], custom?: RegExp): IdDefinition[] {
  const all = withRecapsRanked(withListsRanked(candidatesIn(blocks, custom)));
  const best = all.reduce((least, { rank }) => Math.min(least, rank), Infinity);
  const candidates = withoutSummaryTables(all.filter(({ rank }) => rank <= Math.max(best, RANK.recap)));
  return [...Map.groupBy(candidates, ({ key }) => key).values()]
    .flatMap(definitionsAmong)
    .sort((a, b) => a.block.index - b.block.index);
}

export function isAside(block: Block): boolean {
  return headingsOver(block).some(({ level, text }) => level !== 1 && ASIDE.test(text));
}

function candidatesIn(blocks: readonly Block[], custom?: RegExp): Candidate[] {
  let outerDepth = Infinity;
  let listsIds = false;
  return blocks.flatMap((block) => {
    if (block.kind === 'heading' || (block.kind === 'item' && block.depth <= outerDepth))
      outerDepth = Infinity;
    // A paragraph that opens with an ID may have one on each line, however they are punctuated.
    const opening = openingId(
      block.kind === 'wrap' && listsIds ? { ...block, kind: 'paragraph' } : block,
      custom,
    );
    if (block.kind !== 'wrap')
      listsIds = block.kind === 'paragraph' && opening !== undefined && opening.manner !== 'prose';
    if (
      !opening ||
      (block.kind === 'wrap' && opening.from === block.text.length && block.style[opening.start] === ' ')
    )
      return [];
    const nested = block.depth > outerDepth;
    if (block.kind === 'item' && !nested) outerDepth = block.depth;
    if (isAside(block)) return [];
    const headings = headingsOver(block).filter(({ level }) => level !== 1);
    const inRecap =
      headings.some(({ text }) => RECAP.test(text)) && !headings.slice(0, 1).some(saysAcceptance);
    return { ...opening, block, key: idKey(opening.id), rank: rankOf(block, opening, nested), inRecap };
  });
}

function rankOf(block: Block, { manner, start, from }: Opening, nested: boolean): number {
  // An entry in a table of contents.
  if (block.kind !== 'heading' && block.style[start] === 'l') return RANK.recap;
  if (block.kind === 'row') return RANK.row;
  if (manner === 'prose' || (nested && from === block.text.length)) return RANK.prose;
  return manner === 'labelled' && !nested && !block.quoted ? RANK.firm : RANK.loose;
}

/** `- AC-2 is shown on top` reads like a sentence, but in a list of criteria it is one of them. */
function withListsRanked(candidates: readonly Candidate[]): Candidate[] {
  const listed = candidates.filter(({ block, rank }) => block.kind === 'item' && rank < RANK.row);
  const depthIn = new Map(listed.reverse().map(({ block }) => [block.section, block.depth]));
  const isListed = ({ block, rank }: Candidate) =>
    rank === RANK.prose && block.kind === 'item' && depthIn.get(block.section) === block.depth;
  return candidates.map((each) => (isListed(each) ? { ...each, rank: RANK.loose } : each));
}

/** "Status" or "Validation" can also be a part of the feature. A section is a recap only if it mostly repeats IDs. */
function withRecapsRanked(candidates: readonly Candidate[]): Candidate[] {
  const plain = candidates.filter(({ inRecap, rank }) => !inRecap && rank < RANK.prose);
  const defined = new Set(plain.map(({ key }) => key));
  const recaps = new Set<Block | undefined>();
  const suspects = candidates.filter(({ inRecap }) => inRecap);
  for (const [section, own] of Map.groupBy(suspects, ({ block }) => block.section)) {
    if (mostlyRepeats(own, defined)) recaps.add(section);
    else for (const { key } of own) defined.add(key);
  }
  return candidates.map((each) =>
    recaps.has(each.block.section) ? { ...each, rank: Math.max(each.rank, RANK.recap) } : each,
  );
}

function mostlyRepeats(candidates: readonly Candidate[], defined: ReadonlySet<string>): boolean {
  return candidates.filter(({ key }) => defined.has(key)).length * 2 > candidates.length;
}

/**
 * A table of which most rows repeat an ID is a summary, and its other rows define nothing either.
 * One with the columns of a table of criteria is another such table, whose IDs are defined twice.
 */
function withoutSummaryTables(candidates: readonly Candidate[]): Candidate[] {
  const rows = candidates.filter(({ block }) => block.table !== undefined);
  const outside = candidates.filter(({ block, rank }) => block.table === undefined && rank < RANK.row);
  const defined = new Set(outside.map(({ key }) => key));
  const summaries = new Set<Block['table']>();
  const headers = new Set<string | undefined>();
  const isAccepted = ({ block }: Candidate) =>
    Number(block.section !== undefined && saysAcceptance(block.section));
  const ordered = rows.toSorted((a, b) => a.rank - b.rank || isAccepted(b) - isAccepted(a));
  for (const [table, own] of Map.groupBy(ordered, ({ block }) => block.table)) {
    if (mostlyRepeats(own, defined) && !headers.has(table?.header)) summaries.add(table);
    else {
      headers.add(table?.header);
      for (const { key } of own) defined.add(key);
    }
  }
  return candidates.filter(({ block }) => !summaries.has(block.table));
}

function definitionsAmong(candidates: readonly Candidate[]): IdDefinition[] {
  const best = candidates.reduce((least, { rank }) => Math.min(least, rank), Infinity);
  const ranked = candidates
    .filter(({ rank }) => rank === best)
    .map(({ id, family, block, start, from }) => {
      const retired = block.style[start] === 's' || isStruck(block, from);
      return { id, family, block, from, retired, firm: best <= RANK.row };
    });
  const [first, ...others] = ranked.filter(({ retired }) => !retired);
  if (!first) return ranked.slice(0, 1);
  return [first, ...others.filter((other) => best < RANK.recap && !repeats(other, first))];
}

/** An ID is repeated under its own heading, in a table with other columns, and by its words in another section. */
function repeats(other: IdDefinition, first: IdDefinition): boolean {
  if (headingsOver(other.block).includes(first.block)) return true;
  if (first.block.table && first.block.table.header !== other.block.table?.header) return true;
  const words = ({ block, from }: IdDefinition) => block.text.slice(from).toLowerCase();
  return other.block.section !== first.block.section && words(first) !== '' && words(other) === words(first);
}
