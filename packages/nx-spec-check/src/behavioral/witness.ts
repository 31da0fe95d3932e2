import { SUBJECT_MARK } from '../runners/marks.js';

const WIDTH = 120;
const LEAD = 30;

/** What a test hands to `expect` with no mutant active. */
export interface Values {
  readonly texts: readonly string[];
  /** The positions that differ between such runs, as time and random numbers do. */
  readonly volatile: readonly number[];
}

export interface Difference {
  readonly derived: boolean;
  readonly before: string;
  readonly after: string;
}

/** Takes in another unmutated run. When even the number of values differs, none of them is evidence. */
export function steady(values: Values, again: readonly string[]): Values {
  const differs = (text: string, at: number) =>
    values.volatile.includes(at) || again.length !== values.texts.length || again[at] !== text;
  return { texts: values.texts, volatile: values.texts.flatMap((text, at) => (differs(text, at) ? at : [])) };
}

/**
 * The first steady value that a run changed. One that `expect` got comes before one that it only got a shadow of.
 * @param hide Takes secrets out of a value, before clipping can cut one in two.
 */
export function difference(
  { texts, volatile }: Values,
  run: readonly string[],
  hide = (text: string) => text,
): Difference | undefined {
  const plain = (text: string) => hide(text.replace(SUBJECT_MARK, ''));
  if (texts.length === volatile.length) return undefined;
  if (run.length === 0)
    return { derived: false, before: clip(plain(texts[0] ?? ''), 0), after: 'no assertion at all' };
  // An assertion that is retried until it holds runs more or less often, and ends on the same value.
  if (run.length !== texts.length && run.at(-1) === texts.at(-1)) return undefined;
  const changed = texts.flatMap((before, at) =>
    volatile.includes(at) || run[at] === before ? [] : { before, after: run[at] ?? 'no assertion' },
  );
  const first = changed.find(({ before }) => !before.startsWith(SUBJECT_MARK)) ?? changed[0];
  if (!first) return undefined;
  const [before, after] = [plain(first.before), plain(first.after)];
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  const from = Math.max(before.length, after.length) > WIDTH ? Math.max(0, at - LEAD) : 0;
  return {
    derived: first.before.startsWith(SUBJECT_MARK),
    before: clip(before, from),
    after: clip(after, from),
  };
}

function clip(text: string, from: number): string {
  return `${from > 0 ? '…' : ''}${text.slice(from, from + WIDTH)}${text.length > from + WIDTH ? '…' : ''}`.toWellFormed();
}
