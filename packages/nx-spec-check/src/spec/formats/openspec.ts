import { headingsOver, type Block } from '../block.js';
import { hasOwnIds, type Definition, type SpecFormat } from '../format.js';
import { isStruck } from '../retired.js';
import { REQUIREMENT, SCENARIO } from '../vocabulary.js';

const labelled = (word: string) => new RegExp(String.raw`^${word}(?:\s*[\d.]+)?\s*[:：]\s*(?=\S)`, 'iu');
const REQUIREMENT_LABEL = labelled(REQUIREMENT);
const SCENARIO_LABEL = labelled(SCENARIO);
const ANY_LABEL = labelled(String.raw`[\p{L}\p{M} ]{1,30}?`);

/** What a change does to the requirements of the spec that it is a delta of. */
export interface Delta {
  /** Modified or removed: the base spec's scenarios for them no longer count. */
  readonly replaced: readonly string[];
  readonly renamed: readonly { readonly from: string; readonly to: string }[];
}

export const openSpec: SpecFormat = {
  name: 'openspec',
  read(document) {
    const { blocks } = document;
    const scenarios = blocks.flatMap((block) => scenarioAt(blocks, block) ?? []);
    const hasRequirements = scenarios.some(({ block }) => REQUIREMENT_LABEL.test(block.section?.text ?? ''));
    if (hasOwnIds(document) && !(hasRequirements && document.path.includes('openspec/'))) return undefined;
    if (scenarios.length === 0) return deltaOf(blocks) && [];
    const live = scenarios.filter(({ block }) => operationOver(block) !== 'REMOVED');
    const namesakes = Map.groupBy(live, ({ id }) => id.toLowerCase());
    return live.map((each) =>
      namesakes.get(each.id.toLowerCase())?.length === 1
        ? each
        : { ...each, id: `${each.scenario?.requirement} / ${each.id}` },
    );
  },
};

function scenarioAt(blocks: readonly Block[], block: Block): Definition | undefined {
  const { kind, text, section } = block;
  if (kind !== 'heading' || !section) return undefined;
  const hasSteps = /^(?:GIVEN|WHEN)\b/.test(blocks[block.index + 1]?.text ?? '');
  const label = SCENARIO_LABEL.exec(text) ?? (hasSteps ? ANY_LABEL.exec(text) : null);
  const over = REQUIREMENT_LABEL.exec(section.text) ?? (hasSteps ? ANY_LABEL.exec(section.text) : null);
  if (!label || !over) return undefined;
  const name = text.slice(label[0].length);
  return {
    id: name,
    block,
    from: text.length,
    required: true,
    retired: isStruck(block, label[0].length) || isStruck(section, over[0].length),
    scenario: { name, requirement: section.text.slice(over[0].length) },
  };
}

function operationOver(block: Block): string | undefined {
  return headingsOver(block)
    .map(({ text }) => /^(ADDED|MODIFIED|REMOVED|RENAMED)\s+Requirements?$/i.exec(text)?.[1]?.toUpperCase())
    .find((operation) => operation !== undefined);
}

/** Nothing, unless the spec changes the requirements of another. */
export function deltaOf(blocks: readonly Block[]): Delta | undefined {
  const replaced: string[] = [];
  const renamed: { from: string; to: string }[] = [];
  let from = '';
  for (const block of blocks) {
    const operation = block.kind === 'code' ? undefined : operationOver(block);
    const [, side, rest = block.text] = /^(FROM|TO):\s*(.*)/i.exec(block.text) ?? [];
    const named = rest.replace(/^#+\s*/, '');
    const name = named.replace(REQUIREMENT_LABEL, '');
    if (operation === 'RENAMED' && side?.toUpperCase() === 'FROM') from = name;
    else if (operation === 'RENAMED' && side) renamed.push({ from, to: name });
    else if ((operation === 'MODIFIED' || operation === 'REMOVED') && name !== named) replaced.push(name);
  }
  return replaced.length + renamed.length > 0 ? { replaced, renamed } : undefined;
}
