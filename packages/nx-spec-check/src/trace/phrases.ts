export interface Phrase<T> {
  readonly key: string;
  readonly values: readonly T[];
  readonly start: number;
  readonly end: number;
}

/** Finds names in a text as whole words. Where two start at one word, the longer counts. */
export type PhraseFinder<T> = (text: string) => Phrase<T>[];

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
/** `camelCase` and `snake_case` are two words each, and so is every character of a script without spaces. */
const WORD = new RegExp(String.raw`${UNSPACED}|\p{N}+|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{L}`, 'gu');

/** A name without its case, spaces and punctuation. */
export function phraseKey(name: string): string {
  return (name.normalize('NFKC').match(WORD) ?? []).map((word) => word.toLowerCase()).join('');
}

export function phraseFinder<T>(entries: readonly (readonly [name: string, value: T])[]): PhraseFinder<T> {
  const byKey = new Map<string, T[]>();
  for (const [key, group] of Map.groupBy(entries, ([name]) => phraseKey(name)))
    if (key !== '') byKey.set(key, [...new Set(group.map(([, value]) => value))]);
  const keys = [...byKey.keys()].sort();
  return (text) => {
    const words: RegExpExecArray[] = [];
    for (let word; (word = WORD.exec(text));) words.push(word);
    const found: Phrase<T>[] = [];
    words.forEach(({ index: start }, first) => {
      if (start < (found.at(-1)?.end ?? 0)) return;
      let longest: Phrase<T> | undefined;
      for (let at = first, key = '', word; (word = words[at]); at++) {
        key += word[0].toLowerCase();
        if (!firstFrom(keys, key)?.startsWith(key)) break;
        const values = byKey.get(key);
        if (values) longest = { key, values, start, end: word.index + word[0].length };
      }
      if (longest) found.push(longest);
    });
    return found;
  };
}

function firstFrom(sorted: readonly string[], key: string): string | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? '') < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}
