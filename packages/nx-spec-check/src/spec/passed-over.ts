import type { Finding } from '../report/model.js';
import { topItems, type Block } from './block.js';
import type { Definition, SpecDocument, SpecFormat } from './format.js';
import { isAside } from './id-definitions.js';
import { idKey, NUMBER, parentKey, PREFIX, STEM, stemOf } from './ids.js';
import { isStruck } from './retired.js';
import { acceptanceParts, SCENARIO } from './vocabulary.js';

const CODE = 'unread-criterion';
/** After a `/` an ID belongs to another spec, and is left alone. */
const ID = new RegExp(String.raw`(?<![\w/.\p{Pd}])${PREFIX}${STEM}${NUMBER}(?![a-z0-9])`, 'giu');
const LIKE_SCENARIO = new RegExp(String.raw`^${SCENARIO}(?!\p{L})`, 'iu');

/** Notes on what looks like a criterion and was not read as one. It may be a mention, so it fails nothing. */
export function passedOver(
  document: SpecDocument,
  format: SpecFormat['name'] | undefined,
  definitions: readonly Definition[],
): Finding[] {
  if (definitions.length === 0) return [];
  const defining = new Set(definitions.map(({ block }) => block));
  const ids = strayIds(document, definitions, defining);
  const told = new Set(ids.map(({ line }) => line));
  const others =
    format === 'openspec' ? strayScenarios(document, defining) : strayItems(document, defining, format);
  const unnamed = others
    .filter((block) => !told.has(block.line) && !isStruck(block, 0) && !isAside(block))
    .map(({ line }) => ({
      code: CODE,
      message: 'This looks like a criterion but was not read as one, so no test is asked for.',
      fix: 'If it is one, write it like the other criteria of this spec.',
      line,
    }));
  return [...ids, ...unnamed];
}

/** IDs like the required ones that the spec never defines, where they stand as a label and not in a sentence. */
function strayIds(
  { blocks }: SpecDocument,
  definitions: readonly Definition[],
  defining: ReadonlySet<Block>,
): Finding[] {
  const keys = definitions.map(({ id }) => idKey(id));
  const defined = new Set(keys);
  const known = new Set([...keys, ...keys.flatMap((key) => parentKey(key) ?? [])]);
  const stems = new Set(['AC', ...keys.filter((_, at) => definitions[at]?.required).map(stemOf)]);
  return blocks.flatMap((block) => {
    if (block.kind === 'code' || isAside(block)) return [];
    return [...block.text.matchAll(ID)].flatMap(({ 0: id, index }) => {
      const key = idKey(id);
      if (known.has(key) || defined.has(parentKey(key) ?? '') || !stems.has(stemOf(key))) return [];
      const isTitle = block.kind === 'heading' && !defining.has(block);
      if (block.style[index] === 's' || !(isTitle || standsAsLabel(block, index, index + id.length)))
        return [];
      known.add(key);
      return {
        code: CODE,
        message: `${id} is not defined in this spec, so no test is asked for.`,
        fix: `If it is a criterion, open a list item with it. If it is another spec's, write "<feature>/${id}".`,
        line: block.line,
      };
    });
  });
}

function standsAsLabel({ text }: Block, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 3)];
  const isBracketed = /[([]$/.test(before) && /^[)\]]\.?$/.test(after);
  return /^(?:\| )?$/.test(before) || /^\s?[:：]/.test(after) || isBracketed;
}

/** Items under "Acceptance Criteria" whose neighbours are criteria. In Kiro, every such item should be one. */
function strayItems({ blocks, ids }: SpecDocument, defining: ReadonlySet<Block>, format?: string): Block[] {
  const withId = new Set(ids.map(({ block }) => block));
  return acceptanceParts(blocks).flatMap((part) => {
    const items = topItems(part);
    if (format !== 'kiro' && !items.some((item) => defining.has(item))) return [];
    const isDetail = ({ section }: Block) => section !== undefined && defining.has(section);
    return items.find((item) => !defining.has(item) && !withId.has(item) && !isDetail(item)) ?? [];
  });
}

function strayScenarios({ blocks }: SpecDocument, defining: ReadonlySet<Block>): Block[] {
  const isRemoved = ({ section }: Block): boolean =>
    section !== undefined && (/^REMOVED\b/i.test(section.text) || isRemoved(section));
  return blocks.filter(
    (block) =>
      (block.kind === 'heading' || block.style.startsWith('b')) &&
      LIKE_SCENARIO.test(block.text) &&
      !defining.has(block) &&
      !isRemoved(block),
  );
}
