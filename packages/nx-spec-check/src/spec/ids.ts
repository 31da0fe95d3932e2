import { UserError } from '../user-error.js';

/** Parts of regular expressions, for the flags `iu`. Specs and citations share them. */
export const DASH = String.raw`[\p{Pd}\u2212]`;
const JOINT = String.raw`[\p{Pd}\u2212_]`;
const WORD = '[a-z][a-z0-9]{0,19}';
const FAMILY = String.raw`AC|N?FR|REQ|SC|US${DASH}?\d{1,4}(?:${JOINT}|[. ])?AS`;
/** `1`, `1.2`, `3a`. An en dash between two numbers makes a range, so it is no part of one. */
export const NUMBER = String.raw`\d{1,9}(?:[._\-\u2010\u2011]\d{1,9}){0,5}(?:\.?[a-z](?![a-z0-9]))?`;
/** The `AUTH-` of `AUTH-AC-5`, or the `US-1.` of `US-1.AC2`. */
export const PREFIX = String.raw`(?:${WORD}(?:${JOINT}\d{1,6})?(?:${JOINT}|\.)){0,4}`;
/** What stands before the number: `AC-`, `AC`, `AC #`, `REQ-AUTH-`, `FR-A`. */
export const STEM = String.raw`(?<family>${FAMILY})(?:${JOINT}?|\s?#|\s|(?:${JOINT}${WORD}){1,3}?${JOINT}|${DASH}[a-z]{1,3})`;

/** What all spellings of an ID have in common: case, zero padding and the kind of dash are gone. */
export function idKey(id: string): string {
  const parts = id.toUpperCase().match(/\d+|\p{L}+/gu) ?? [id];
  return parts.map((part) => part.replace(/^0+(?=\d)/, '')).join('-');
}

/** Kiro's `3.2` has no letters, and is cited as `Req 3.2`. */
export function isPositional(id: string): boolean {
  return /^\d+(?:\.\d+)+$/.test(id);
}

/** A key without its number: `AC` for `AC-1-2`. */
export function stemOf(key: string): string {
  return key.replace(/(?:-\d+)+(?:-[A-Z])?$/, '');
}

/** The key of the ID that this one is a sub-case of: `AC-1` for `AC-1a` and for `AC-1.2`. */
export function parentKey(key: string): string | undefined {
  return /^(.*\d)-(?:\d+|[A-Z])$/.exec(key)?.[1];
}

/** The user's `idPattern`, as an expression that finds whole IDs. */
export function compileIdPattern(idPattern: string, flags: string): RegExp {
  const source = idPattern.replace(/^\^/, '').replace(/(?<!\\)\$$/, '');
  const refuse = (why: string) =>
    new UserError(
      'bad-id-pattern',
      `"idPattern" ${why}`,
      String.raw`Give a regular expression for one ID, without slashes or flags, such as "RULE-\\d+".`,
    );
  const allFlags = `i${source.includes('\\p{') ? 'u' : ''}`;
  let matchesNothing: boolean;
  try {
    matchesNothing = new RegExp(source, allFlags).test('');
  } catch (error) {
    throw refuse(`is no regular expression. ${(error as Error).message}.`);
  }
  if (matchesNothing) throw refuse('matches the empty text.');
  return new RegExp(`(?<![a-z0-9])(?:${source})(?![a-z0-9])`, allFlags + flags);
}
