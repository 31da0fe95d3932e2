import type { Block } from './block.js';

const FAREWELL =
  /^[\s.]*(?:$|[(（[|→\p{Pd}]|[:,;]?\s*(?:dropped|removed|retired|deprecated|obsolete|superseded|replaced|withdrawn|cancell?ed|deleted|moved|merged|deferred|descoped|no longer)\b)/iu;

/** New words after an arrow, unless it points to another criterion, or a sentence that goes on after brackets. */
const GOES_ON = /^\s*(?:→(?!.*[A-Z]-?\d)|\([^()]*\)(?=\s+\p{Ll}))\s*(?=[\p{L}\p{N}])/u;

/**
 * Whether the words from `from` on are struck through, with at most a remark after them.
 * `~~30~~ 60 days` and `~~the old rule~~ the new rule` are edits, and the criterion lives.
 */
export function isStruck({ text, style }: Block, from: number): boolean {
  const start = from + (/^(?:\[[ x]\])?[^\p{L}\p{N}]*/iu.exec(text.slice(from))?.[0].length ?? 0);
  const length = /^s*/.exec(style.slice(start))?.[0].length ?? 0;
  const rest = text.slice(start + length).replace(GOES_ON, '');
  return length > 0 && (FAREWELL.test(rest) || rest.length * 2 < length);
}
