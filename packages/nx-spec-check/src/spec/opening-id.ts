import type { Block } from './block.js';
import { DASH, NUMBER, PREFIX, STEM } from './ids.js';

/** An ID at the start of a block. */
export interface Opening {
  readonly id: string;
  readonly family: string;
  readonly start: number;
  /** Where the words after the ID and its punctuation start. */
  readonly from: number;
  /** `labelled` is `AC-1: text` or `AC-1 Text`, `unlabelled` is `AC-1 text`, and `prose` reads like a sentence. */
  readonly manner: 'labelled' | 'unlabelled' | 'prose';
}

/** A task's box, a section or row number, brackets, an emoji, or a word that only says what follows. */
const DECORATION =
  /^(?:\[[ x~/-]\]|\d{1,4}(?:\.\d{1,4}){0,4}[.)]?\s|(?:scenario|criterion|requirement|id):?\s|[^\p{L}\p{N}~]){0,24}/iu;
const ID = new RegExp(`${PREFIX}${STEM}${NUMBER}`, 'iuy');
const LABEL_END = new RegExp(
  String.raw`^[\])】]?\s*(?:(?<aside>[(（[][^()[\]（）]{0,80}[)）\]])\s*)?(?:$|(?:[:：|.)、·→]|${DASH})+\s*)`,
  'u',
);
const MORE_IDS = new RegExp(String.raw`^\s*(?:[,/&+~、]|\.\.+|${DASH}|and\b|or\b|to\b|through\b)\s*`, 'iu');

/** After an ID, these make a sentence about it. */
const ABOUT =
  /^(?:[,;]|(?:of|in|from|is|are|was|were|has|have|had|and|or|also|above|below|applies|depends|covers|replaces|supersedes|remains)\b)/;

/** Tags such as `[P1]` or `(new)`, or the letter of a list that Markdown does not know. */
const TAGS = /^(?:[([][^()[\]]{1,24}[)\]]\s*|[a-z][.)]\s+){1,4}/i;
const ID_COLUMN = /\bid\b|^(?:#|no\.?|nr\.?|key)$/i;
const CELL_JOINT = ' | ';

export function openingId(block: Block, custom?: RegExp): Opening | undefined {
  if (block.kind === 'code') return undefined;
  const { text, style, kind } = block;
  const decorated = DECORATION.exec(text)?.[0].length ?? 0;
  const found =
    idAt(text, 0, custom) ??
    idAt(text, decorated, custom) ??
    idAfterTags(text, custom) ??
    idInColumn(block, custom);
  if (!found) return undefined;
  const end = found.start + found.id.length;
  const rest = text.slice(end);
  if (/^(?:['’]s\b|(?:\.\.|–|\/)\d)/.test(rest)) return undefined;
  const joint = MORE_IDS.exec(rest)?.[0];
  const next = joint === undefined ? undefined : idAt(text, end + joint.length, custom);
  if (next?.family === found.family) {
    // `AC-1, AC-2` is a list of mentions, but in `AC-1 - AC-2 must hold too` the dash ends a label.
    const goesOn = /^\s+\p{L}/u.test(text.slice(next.start + next.id.length));
    if (!goesOn || !/^\s+\p{Pd}\s+$/u.test(joint ?? '')) return undefined;
  }

  const label = LABEL_END.exec(rest);
  const words = rest.replace(/^[\])】]?\s*/, '');
  const from = label && !label.groups?.aside ? end + label[0].length : text.length - words.length;
  const marked = style[found.start] !== ' ' || /^[\]】]/.test(rest);
  if (kind === 'wrap') {
    // A sentence can wrap just before an ID, or end in one.
    const labelled = label
      ? !/^[.)]|^$/.test(rest) || (marked && rest === '')
      : marked && !/^\p{Ll}/u.test(words);
    return labelled ? { ...found, from, manner: 'labelled' } : undefined;
  }
  if (label || kind === 'heading' || /^\p{Lu}/u.test(words)) return { ...found, from, manner: 'labelled' };
  const isSentence = kind === 'paragraph' && !marked;
  if (ABOUT.test(words)) return isSentence ? undefined : { ...found, from, manner: 'prose' };
  return { ...found, from, manner: isSentence ? 'prose' : 'unlabelled' };
}

/** After tags, only a colon tells a definition from a mention. */
function idAfterTags(text: string, custom?: RegExp) {
  const tags = TAGS.exec(text)?.[0];
  const found = tags === undefined ? undefined : idAt(text, tags.length, custom);
  return found && /^\s*[:：]/.test(text.slice(found.start + found.id.length)) ? found : undefined;
}

/** An ID that fills its cell in a column headed "ID", with the criterion's words after it. */
function idInColumn({ text, table }: Block, custom?: RegExp) {
  const column = table?.header.split(CELL_JOINT).findIndex((title) => ID_COLUMN.test(title)) ?? -1;
  if (column < 1) return undefined;
  const cells = text.split(CELL_JOINT);
  const found = idAt(text, cells.slice(0, column).join(CELL_JOINT).length + CELL_JOINT.length, custom);
  return found?.id === cells[column] && column < cells.length - 1 ? found : undefined;
}

function idAt(text: string, start: number, custom?: RegExp) {
  const [own, usual] = [custom, ID].map((pattern) => {
    if (pattern) pattern.lastIndex = start;
    return pattern?.exec(text);
  });
  // A pattern for `AC-1` also matches the start of `AC-1.2`.
  if (own)
    return { id: usual && usual[0].length > own[0].length ? usual[0] : own[0], family: 'custom', start };
  if (!usual || /^[a-z0-9]/i.test(text.slice(start + usual[0].length))) return undefined;
  return { id: usual[0], family: usual.groups?.family?.toUpperCase().replace(/^US.*/, 'AS') ?? '', start };
}
