import { DASH, idKey, NUMBER, PREFIX, STEM, stemOf } from '../spec/ids.js';
import { REQUIREMENT } from '../spec/vocabulary.js';
import { qualifierBefore, type Mention } from './mention.js';

const DOTTED = String.raw`\d{1,9}(?:[._]\d{1,9}){1,5}[a-z]?`;
const PLAIN = String.raw`\d{1,9}(?:\.\d{1,9}){0,5}[a-z]?`;
const END = '(?![a-z0-9])';
/** `Requirements 3.2`, `AC: 1` and `AC-1`. After the first two, bare numbers go on with the list. */
const ID = new RegExp(
  String.raw`(?:(?<![\p{sc=Latin}\d])|(?<=\btest))(?:` +
    String.raw`${REQUIREMENT}(?:s|en)?[\s:#_*]{0,6}(?<positional>${DOTTED})|ACs?:\s*#?(?<listed>${PLAIN})|${STEM}(?<number>${NUMBER}))`,
  'giu',
);
const BEFORE = new RegExp(`(?<![a-z0-9])${PREFIX}$`, 'iu');
const LIST_JOINT = String.raw`\s*(?:,\s*(?:and\s+|&\s*)?|[/&+、]|\band\b)\s*`;
const RANGE_JOINT = String.raw`\s*(?:\.\.\.?|${DASH}|[~〜]|\b(?:to|through|thru)\b)\s*`;
const bare = (range: string, list: string, number: string) =>
  new RegExp(`(?:(?<range>${range})|${list})#?(?<number>${number})${END}`, 'iuy');
const BARE = {
  positional: bare(RANGE_JOINT, String.raw`(?:\s*\([^()]{0,200}\))?${LIST_JOINT}`, DOTTED),
  listed: bare(String.raw`\.\.\.?|${DASH}|~`, LIST_JOINT, PLAIN),
  usual: bare(String.raw`\.\.|[–~]`, '/', `${PLAIN}|[a-z]`),
};
const IS_LIST = new RegExp(String.raw`^(?:${LIST_JOINT}|\s+)$`, 'iu');
const IS_RANGE = new RegExp(`^${RANGE_JOINT}$`, 'iu');
const PLAINLY_ID = /^(?:(?:AC|FR|REQ)\p{Pd}(?:[A-Z\d]+\p{Pd})*[A-Z]*\d|US.*AS)/u;
/** A UUID or the path of a test file can hold the shape of an ID. */
const NO_ID =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|(?<![\w./\\-])[\w./\\-]+\.(?:test|spec)\.[cm]?[jt]sx?\b/gi;

interface Token {
  readonly mention: Mention;
  readonly start: number;
  readonly end: number;
  readonly bare: RegExp;
}

/** The IDs in a title, with lists and ranges taken apart. `custom` holds the users' own patterns. */
export function idMentions(title: string, custom: readonly RegExp[] = []): Mention[] {
  const text = title.replace(NO_ID, '?');
  const mentions: Mention[] = [];
  let end = 0;
  const add = (mention: Mention, closesRange: boolean) => {
    const last = mentions.at(-1);
    const isRange =
      closesRange &&
      last &&
      !last.through &&
      stemOf(last.keys.at(-1) ?? '') === stemOf(mention.keys.at(-1) ?? '');
    if (isRange) mentions[mentions.length - 1] = { ...last, through: mention };
    else mentions.push(mention);
  };
  for (const token of tokensIn(text, custom)) {
    if (token.start < end) continue;
    const gap = text.slice(end, token.start);
    const closesRange = mentions.length > 0 && IS_RANGE.test(gap);
    const goesOn = closesRange || (mentions.length > 0 && IS_LIST.test(gap));
    const qualifier = goesOn ? mentions.at(-1)?.qualifier : qualifierBefore(text, token.start);
    let mention = qualifier === undefined ? token.mention : { ...token.mention, qualifier };
    add(mention, closesRange);
    end = token.bare.lastIndex = token.end;
    for (let next; (next = token.bare.exec(text)?.groups); end = token.bare.lastIndex) {
      const { number = '', range } = next;
      if (/^[a-z]$/i.test(number) && !/\d[a-z]$/i.test(mention.written)) break;
      add((mention = renumbered(mention, number)), range !== undefined);
    }
  }
  return mentions;
}

function tokensIn(text: string, custom: readonly RegExp[]): Token[] {
  const tokens: Token[] = [];
  // `matchAll` would copy this long expression for every title.
  for (let match; (match = ID.exec(text));) {
    if (isPrefixOf(tokens.at(-1), match, text)) tokens.pop();
    const token = tokenAt(text, match, tokens.at(-1)?.end ?? 0);
    if (token) tokens.push(token);
  }
  if (custom.length === 0) return tokens;
  const own = custom.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ 0: written, index: start }): Token => {
      const mention: Mention = { written, keys: [idKey(written)], binding: 'always' };
      return { mention, start, end: start + written.length, bare: BARE.usual };
    }),
  );
  return [...own, ...tokens].sort((a, b) => a.start - b.start || b.end - a.end);
}

/** In `FR-1-AC-2` the first ID is a prefix of the second, but `AC-1-AC-3` is a range. */
function isPrefixOf(token: Token | undefined, next: RegExpExecArray, text: string): boolean {
  if (token?.end !== next.index - 1 || !/[-.]/.test(text.charAt(token.end))) return false;
  return stemOf(idKey(token.mention.written)).split('-').at(-1) !== next.groups?.family?.toUpperCase();
}

function tokenAt(text: string, match: RegExpExecArray, floor: number): Token | undefined {
  const { 0: id, index, groups: { positional, listed } = {} } = match;
  const end = index + id.length;
  // `ac1Sorts` is a method's name, and `ac1e3` a hash.
  if (
    /^(?:[a-z\d]|[A-Z](?![a-z]))/.test(text.slice(end, end + 2)) ||
    (!positional && /^(?:req|fr|sc)\s/.test(id))
  )
    return undefined;
  if (positional ?? listed) {
    const written = positional ? `Req ${positional}` : `AC-${listed}`;
    const mention: Mention = { written, keys: [idKey(written)], binding: 'family' };
    return { mention, start: index, end, bare: positional ? BARE.positional : BARE.listed };
  }
  const binding = PLAINLY_ID.test(id) ? 'always' : /^req\s/i.test(id) ? 'never' : 'family';
  const isJoined = /[\p{Pd}_.]/u.test(text.charAt(index - 1));
  const before = isJoined ? (BEFORE.exec(text.slice(Math.max(floor, index - 120), index))?.[0] ?? '') : '';
  const mention: Mention =
    before === '' ? { written: id, keys: [idKey(id)], binding } : { ...prefixed(before, id), binding };
  return { mention, start: index - before.length, end, bare: BARE.usual };
}

/** Words in capitals belong to the ID. Others, as in `test_auth_ac_5`, may or may not. */
function prefixed(before: string, id: string): Omit<Mention, 'binding'> {
  const capitals = /(?<![A-Za-z0-9])(?:[A-Z][A-Z\d]*\p{Pd}(?:\d+\p{Pd})?)+$/u.exec(before)?.[0] ?? '';
  const words = [...before.slice(0, before.length - capitals.length).matchAll(/[a-z][a-z\d]*/gi)];
  return {
    written: capitals + id,
    keys: [...words.map(({ index }) => idKey(before.slice(index) + id)), idKey(capitals + id)],
    prefix: capitals === '' ? undefined : { name: capitals, key: idKey(id) },
  };
}

/** The `3` of `AC-2/3` takes the place of the number before it, and the `b` of `AC-2a/b` that of the letter. */
function renumbered({ written, keys, prefix, qualifier, binding }: Mention, number: string): Mention {
  const isLetter = !/\d/.test(number);
  const swap = (key: string) => idKey(`${isLetter ? key.slice(0, -1) : stemOf(key)}-${number}`);
  return {
    written: written.replace(isLetter ? /[a-z]$/i : /\d[\d._]*[a-z]?$/i, number),
    keys: keys.map(swap),
    prefix: prefix && { ...prefix, key: swap(prefix.key) },
    qualifier,
    binding,
  };
}
