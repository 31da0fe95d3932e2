import { sectionOf, topItems, type Block } from '../block.js';
import { hasOwnIds, type Definition, type SpecFormat } from '../format.js';
import { isStruck } from '../retired.js';
import { acceptanceParts, REQUIREMENT, saysAcceptance } from '../vocabulary.js';

const NAMED = new RegExp(String.raw`^[^\p{L}]{0,20}${REQUIREMENT}[\s#-]*(\d+(?:\.\d+)*)`, 'iu');
/** `Požiadavka 3`, `Story 3` or `3. Title`: a requirement only if what stands under it says so. */
const NUMBERED = /^(?:[\p{L}\p{M}][\p{L}\p{M}\s]{0,29})?(\d+)(?!\.?\d)/u;

export const kiro: SpecFormat = {
  name: 'kiro',
  read(document) {
    if (hasOwnIds(document)) return undefined;
    const { blocks, path, ids } = document;
    // `REQ-1` is an ID, but `Req 1` is short for `Requirement 1`.
    const withId = new Set(ids.filter(({ id }) => !id.includes(' ')).map(({ block }) => block));
    const headings = blocks.filter(
      (block) => block.kind === 'heading' && !withId.has(block) && !saysAcceptance(block),
    );
    const requirements = (pattern: RegExp) =>
      headings.flatMap((heading) => {
        const number = pattern.exec(heading.text.normalize('NFKC'))?.[1];
        return number === undefined ? [] : { heading, number, section: sectionOf(blocks, heading) };
      });
    let found = requirements(NAMED);
    if (found.length === 0) {
      const placed = /(?:^|\/)\.kiro\/.*\/requirements\.md$/.test(path);
      const isCriterion = ({ kind, text }: Block) => kind === 'item' && (placed || /\bSHALL\b/.test(text));
      found = requirements(NUMBERED).filter(({ section }) =>
        section.some((block) => saysAcceptance(block) || isCriterion(block)),
      );
      const worded = found.some(({ heading }) => /^\p{L}/u.test(heading.text) && heading.level === 3);
      if (!placed && (ids.some(({ firm }) => firm) || (found.length < 2 && !worded))) return undefined;
    }
    // Where requirements nest, an item belongs to the innermost.
    const byBlock = new Map(
      found
        .flatMap((each) => criteriaOf(blocks, each))
        .filter(({ block }) => !withId.has(block))
        .map((definition) => [definition.block, definition]),
    );
    if (byBlock.size === 0) return undefined;
    const others = ids.filter(({ block, id }) => !byBlock.has(block) && !/^req\s/i.test(id));
    return [...byBlock.values(), ...others.map((each) => ({ ...each, required: false }))];
  },
};

interface Requirement {
  readonly heading: Block;
  readonly number: string;
  readonly section: readonly Block[];
}

function criteriaOf(blocks: readonly Block[], { heading, number, section }: Requirement): Definition[] {
  const define = (block: Block, id: string, from = 0): Definition => {
    const retired = isStruck(heading, 0) || isStruck(block, 0) || isStruck(block, from);
    return { id, block, from, required: true, retired };
  };
  const spelledOut = section.flatMap((block) => {
    const [label, id] = /^(\d+(?:\.\d+)+)[.:)]?\s+/.exec(block.text) ?? [];
    const isOwn = id?.replace(/\.\d+$/, '') === number && block.kind !== 'code' && block.kind !== 'heading';
    return isOwn && id && label ? define(block, id, label.length) : [];
  });
  const parts = acceptanceParts(blocks, section);
  const items = parts.length > 0 ? parts.flatMap(topItems) : topItems(section);
  const numbered = items.filter((item) => item.number !== undefined);
  if (numbered.length > 0) return numbered.map((item) => define(item, `${number}.${item.number}`));
  if (spelledOut.length > 0 || parts.length === 0) return spelledOut;
  return items.map((item, at) => define(item, `${number}.${at + 1}`));
}
