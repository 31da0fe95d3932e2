import { topItems } from '../block.js';
import { hasOwnIds, type Definition, type SpecDocument, type SpecFormat } from '../format.js';
import { idKey } from '../ids.js';
import { isStruck } from '../retired.js';
import { acceptanceParts } from '../vocabulary.js';

/** The first of these groups that a spec has is required, and its other IDs are optional. */
const REQUIRED = [
  ['AC', 'custom'],
  ['FR', 'REQ'],
];

export const freeForm: SpecFormat = {
  name: 'free-form',
  read(document) {
    const numbered = hasOwnIds(document) ? [] : numberedCriteria(document);
    const taken = new Set(numbered.map(({ id }) => idKey(id)));
    const all = [...numbered, ...document.ids.filter(({ id }) => !taken.has(idKey(id)))];
    const required = REQUIRED.find((families) => all.some(({ family }) => families.includes(family)));
    return required && all.map((each): Definition => ({ ...each, required: required.includes(each.family) }));
  },
};

/** A bare numbered list under "Acceptance Criteria", as BMAD writes it. */
function numberedCriteria({ blocks, ids }: SpecDocument) {
  const withId = new Set(ids.map(({ block }) => block));
  return acceptanceParts(blocks)
    .flatMap(topItems)
    .filter((block) => block.number !== undefined && !withId.has(block))
    .map((block) => ({
      id: `AC-${block.number}`,
      family: 'AC',
      block,
      from: 0,
      retired: isStruck(block, 0),
    }));
}
