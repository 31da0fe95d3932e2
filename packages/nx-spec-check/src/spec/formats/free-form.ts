import { headingsOver, topItems } from '../block.js';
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
    const numbered = numberedCriteria(document);
    const taken = new Set(numbered.map(({ id }) => idKey(id)));
    const all = [...numbered, ...document.ids.filter(({ id }) => !taken.has(idKey(id)))];
    const required = REQUIRED.find((families) => all.some(({ family }) => families.includes(family)));
    return required && all.map((each): Definition => ({ ...each, required: required.includes(each.family) }));
  },
};

/** A bare numbered list under "Acceptance Criteria", as BMAD writes it. Under an ID's heading it only details that ID. */
function numberedCriteria({ blocks, ids }: SpecDocument) {
  const withId = new Set(ids.map(({ block }) => block));
  const parts = acceptanceParts(blocks);
  // IDs that come only after the list, as in a list of tasks, refer to it. `1. AC-1` agrees with it.
  const end = parts.at(-1)?.at(-1)?.index ?? 0;
  const others = ids.filter(({ block, id }) => block.index <= end && idKey(id) !== `AC-${block.number}`);
  if (hasOwnIds({ ids: others })) return [];
  return parts
    .flatMap(topItems)
    .filter(
      (block) =>
        block.number !== undefined && ![block, ...headingsOver(block)].some((each) => withId.has(each)),
    )
    .map((block) => ({
      id: `AC-${block.number}`,
      family: 'AC',
      block,
      from: 0,
      retired: isStruck(block, 0),
    }));
}
