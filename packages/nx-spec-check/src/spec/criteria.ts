import type { Finding } from '../report/model.js';
import { takeAfter, type Block } from './block.js';
import type { Definition } from './format.js';
import { idKey } from './ids.js';
import type { Criterion } from './model.js';
import { takeWaiver } from './waiver.js';

export interface Criteria {
  readonly criteria: Criterion[];
  readonly retired: string[];
  readonly findings: Finding[];
}

/** Gives each definition its words and its waiver, and finds the IDs that are defined twice. */
export function toCriteria(blocks: readonly Block[], definitions: readonly Definition[]): Criteria {
  const starts = new Set(definitions.map(({ block }) => block));
  const byKey = new Map<string, Criterion>();
  const findings: Finding[] = [];
  const live = definitions.filter(({ retired }) => !retired).sort((a, b) => a.block.index - b.block.index);
  for (const { id, block, from, required, scenario } of live) {
    const place = { criterion: id, line: block.line };
    const key = scenario ? id.toLowerCase() : idKey(id);
    const first = byKey.get(key);
    if (first) {
      const message = `${id} is defined twice: on line ${first.line}, and here.`;
      const fix = 'Give one of them another ID, or strike the old one through.';
      if (required) findings.push({ code: 'duplicate-criterion', message, fix, ...place });
      continue;
    }
    const lead = { ...block, text: block.text.slice(from), style: block.style.slice(from) };
    const body = takeAfter(blocks, block, (next) => !starts.has(next) && belongsTo(block, next, blocks));
    const { text, waiver } = takeWaiver(lead, body);
    if (waiver === '') {
      const fix = 'Say why mutation cannot judge it, as in "(waived: checked by hand at each release)".';
      findings.push({
        code: 'waiver-without-reason',
        message: `The waiver of ${id} gives no reason.`,
        fix,
        ...place,
      });
    }
    byKey.set(key, {
      id,
      line: block.line,
      text,
      required,
      ...(waiver && { waiver }),
      ...(scenario && { scenario }),
    });
  }
  const retired = definitions
    .filter(({ id, retired }) => retired && !byKey.has(idKey(id)))
    .map(({ id }) => id);
  return { criteria: [...byKey.values()], retired: [...new Set(retired)], findings };
}

/** A heading has its section, an item what is nested in it, and a paragraph the list or the code after it. */
function belongsTo(start: Block, next: Block, blocks: readonly Block[]): boolean {
  if (start.kind === 'heading') return (next.level ?? Infinity) > (start.level ?? 0);
  if (start.kind === 'row' || next.kind === 'heading') return false;
  if (next.kind === 'wrap' || next.depth > start.depth) return true;
  if (start.depth > 0) return next.depth === start.depth && next.kind !== 'item';
  return next.kind === 'code' || (blocks[next.index - 1] === start && /^waive[rd]\b/i.test(next.text));
}
