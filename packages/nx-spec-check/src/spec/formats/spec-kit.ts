import { sectionOf, topItems, type Block } from '../block.js';
import { hasOwnIds, type Definition, type SpecFormat } from '../format.js';
import { isStruck } from '../retired.js';
import { acceptanceParts, USER_STORY } from '../vocabulary.js';

/** `User Story 2 - Title (Priority: P1)`. In another language, the priority gives it away. */
const STORY = new RegExp(
  String.raw`^[^\p{L}]{0,20}(?:${USER_STORY}\s*(\d+)|\D{1,40}(\d+)\D.{0,300}\bP\d\s*[)）])`,
  'iu',
);

export const specKit: SpecFormat = {
  name: 'spec-kit',
  read(document) {
    const { blocks, ids } = document;
    const stories = blocks.filter(({ kind, text }) => kind === 'heading' && STORY.test(text));
    const titled = blocks.some(({ level, text }) => level === 1 && /^feature specification\b/i.test(text));
    const recognised = stories.length > 0 ? titled || !hasOwnIds(document) : titled && !hasOwnIds(document);
    if (!recognised || !ids.some(({ family }) => family === 'FR')) return undefined;
    const withId = new Set(ids.map(({ block }) => block));
    return [
      ...stories.flatMap((story) => scenariosOf(blocks, story)).filter(({ block }) => !withId.has(block)),
      ...ids.map((each) => ({ ...each, required: each.family === 'FR' || each.family === 'custom' })),
    ];
  },
};

function scenariosOf(blocks: readonly Block[], story: Block): Definition[] {
  const [, named, guessed] = STORY.exec(story.text) ?? [];
  const section = sectionOf(blocks, story);
  return topItems(acceptanceParts(blocks, section)[0] ?? section)
    .filter(({ number }) => number !== undefined)
    .map((block) => ({
      id: `US${named ?? guessed}-AS${block.number}`,
      block,
      from: 0,
      required: false,
      retired: isStruck(block, 0),
    }));
}
