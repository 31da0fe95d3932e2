/** Something in a title or a comment that has the shape of a citation. */
export interface Mention {
  readonly written: string;
  /** The keys that it may stand for, the most exact first. */
  readonly keys: readonly string[];
  /** The `billing` of `billing/AC-1`. */
  readonly qualifier?: string;
  /** Capitals before the ID, as in `BILLING-AC-1`. They are part of the ID, or else they name its feature. */
  readonly prefix?: { readonly name: string; readonly key: string };
  /** The other end, when it opens a range. */
  readonly through?: Mention;
  /**
   * When it is a fault that no spec defines it: `always`, only if the specs have IDs of its `family`,
   * or `never`, because the words may be about something else.
   */
  readonly binding: 'always' | 'family' | 'never';
}

/** The word before a slash that stands just before `at`. Another ID there, as in `US1/AC-2`, is no feature. */
export function qualifierBefore(text: string, at: number): string | undefined {
  if (text[at - 1] !== '/') return undefined;
  const word = /[\p{L}\p{N}][\p{L}\p{M}\p{N}._@-]*$/u.exec(text.slice(Math.max(0, at - 200), at - 1))?.[0];
  return word === undefined || /^[A-Z]{1,4}-?[\d.]+$/.test(word) ? undefined : word;
}
