import { hasPart, isPrelude, mayLeadTo, type Seen } from './grip.js';

const WIDTH = 120;
const LEAD = 30;
/** What a test sees while it waits for a value. */
const ON_THE_WAY = /^(?:undefined|null|\[Promise\])$/;

/** What a test hands to `expect` with no mutant active. */
export interface Values {
  readonly seen: readonly Seen[];
  /** The positions that differ between such runs, as time and random numbers do. */
  readonly volatile: readonly number[];
}

export interface Difference {
  /** No assertion on the content let it through: one was skipped, looks at a size, or expects what changed too. */
  readonly slight: boolean;
  readonly before: string;
  readonly after: string;
}

/** Takes in another unmutated run. When even the number of values differs, none of them is evidence. */
export function steady({ seen, volatile }: Values, again: readonly Seen[]): Values {
  const differs = ({ text }: Seen, at: number) =>
    volatile.includes(at) || again.length !== seen.length || again[at]?.text !== text;
  return { seen, volatile: seen.flatMap((value, at) => (differs(value, at) ? at : [])) };
}

/** Whether a test would accept any value of the right type, although it could write out some of what it gets. */
export function isShallow({ seen, volatile }: Values): boolean {
  const held = seen.filter(({ grip }) => grip !== 'shadow');
  // An ID or a time cannot be written out. The rest of an object that holds one can.
  const unknowable = volatile.flatMap((at) => seen[at]?.text ?? []).filter((text) => !/^[[{]/.test(text));
  const isKnowable = (value: Seen, at: number) => {
    const tries = [value, ...held.slice(at + 1).filter((later) => mayLeadTo(value, later))];
    const { text = '' } = tries.find((each) => !ON_THE_WAY.test(each.text)) ?? {};
    return !unknowable.some((each) => hasPart(text, each));
  };
  return held.every(({ grip }) => grip === 'presence' || grip === 'container') && held.some(isKnowable);
}

/**
 * The first steady value that a run changed, and a slight change only if there is no other.
 * @param hide Takes secrets out of a value, before clipping can cut one in two.
 */
export function difference(
  { seen, volatile }: Values,
  run: readonly Seen[],
  hide = (text: string) => text,
): Difference | undefined {
  // An assertion that is retried until it holds runs more or less often, and ends on the same value.
  if (run.length !== seen.length && run.at(-1)?.text === seen.at(-1)?.text) return undefined;
  const changed = seen.flatMap((value, at) => {
    const after = run[at]?.text;
    if (after === value.text || volatile.includes(at) || isPrelude(value, seen)) return [];
    const slight = after === undefined || ['exact', 'size', 'class', 'container'].includes(value.grip);
    return { slight, before: value.text, after: after ?? 'no assertion' };
  });
  const first = changed.find(({ slight }) => !slight) ?? changed[0];
  if (!first) return undefined;
  const [before, after] = [hide(first.before), hide(first.after)];
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  const from = Math.max(before.length, after.length) > WIDTH ? Math.max(0, at - LEAD) : 0;
  return { slight: first.slight, before: clip(before, from), after: clip(after, from) };
}

function clip(text: string, from: number): string {
  return `${from > 0 ? '…' : ''}${text.slice(from, from + WIDTH)}${text.length > from + WIDTH ? '…' : ''}`.toWellFormed();
}
