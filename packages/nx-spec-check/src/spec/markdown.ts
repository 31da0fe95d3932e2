import MarkdownIt, { type Token } from 'markdown-it';
import { UserError } from '../user-error.js';
import type { Block } from './block.js';
import { LIMITS } from './limits.js';
import { joinLines, styledLines, type StyledLine } from './markdown-inline.js';

// A list takes two of the parser's levels. Past its own limit it drops text without a word, so ours comes first.
const parser = new MarkdownIt({ html: true, maxNesting: 2 * LIMITS.specDepth + 8 });

export interface Markdown {
  readonly blocks: readonly Block[];
  /** A code fence or a comment that is never closed, and so hides the rest of the file. */
  readonly unclosed?: { readonly what: string; readonly line: number; readonly content: string };
}

export function readMarkdown(text: string): Markdown {
  const tokens = parser.parse(text, {});
  const numbers = itemNumbers(tokens);
  const blocks: Block[] = [];
  let section: Block | undefined;
  let item: Token | undefined;
  let cells: StyledLine[] = [];
  let table: Block['table'];
  let [depth, quotes, line] = [0, 0, 1];
  const add = (kind: Block['kind'], { offset, text, style }: StyledLine, more?: Partial<Block>) => {
    const place = { index: blocks.length, line: line + offset, depth, quoted: quotes > 0, section };
    blocks.push({ kind, text, style, ...place, ...more });
  };

  tokens.forEach((token, at) => {
    const { type, nesting } = token;
    const opener = tokens[at - 1];
    if (token.map) line = token.map[0] + 1;
    if (type.startsWith('blockquote_')) quotes += nesting;
    else if (type.startsWith('list_item_')) {
      depth += nesting;
      item = nesting > 0 ? token : undefined;
    } else if (type === 'table_open') table = undefined;
    else if (type === 'tr_open') cells = [];
    else if (type === 'tr_close') {
      const row = joinLines(cells, ' | ');
      add('row', row, { table: (table ??= { header: row.text }) });
    } else if (type === 'fence' || type === 'code_block')
      add('code', { offset: 0, text: token.content, style: '' });
    else if (type === 'html_block') for (const each of htmlLines(token.content)) add('paragraph', each);
    else if (type === 'inline') {
      const lines = styledLines(token.children ?? []);
      if (opener?.type === 'th_open' || opener?.type === 'td_open') cells.push(joinLines(lines, ' '));
      // A `---` right under several lines is meant as a rule, though Markdown makes one heading of them.
      else if (opener?.type === 'heading_open' && !item && !token.content.includes('\n')) {
        const level = Number(opener.tag.slice(1));
        while (section && (section.level ?? 0) >= level) section = section.section;
        add('heading', joinLines(lines, ' '), { level });
        section = blocks.at(-1);
      } else {
        const [first, ...rest] = lines;
        if (first) add(item ? 'item' : 'paragraph', first, { number: item && numbers.get(item) });
        for (const each of rest) add('wrap', each);
      }
      item = undefined;
    }
    if (depth + quotes > LIMITS.specDepth)
      throw new UserError(
        'unreadable-spec',
        `Lists or quotes nest more than ${LIMITS.specDepth} deep on line ${line}.`,
        'Flatten them.',
      );
  });
  return { blocks, unclosed: unclosedEnd(tokens.at(-1)) };
}

/** The numbers as they are typed, unless they do not rise, as in a list typed `1.`, `1.`, `1.`. */
function itemNumbers(tokens: readonly Token[]): Map<Token, number> {
  const numbers = new Map<Token, number>();
  const previous: (number | undefined)[] = [];
  for (const token of tokens) {
    if (token.type === 'ordered_list_open') previous[token.level + 1] = undefined;
    if (token.type !== 'list_item_open' || token.info === '') continue;
    const number = Math.max(Number(token.info), (previous[token.level] ?? -1) + 1);
    numbers.set(token, (previous[token.level] = number));
  }
  return numbers;
}

/** The visible text of a block of HTML, such as a table or the `<summary>` of a folded section. */
function htmlLines(html: string): StyledLine[] {
  const shown = html.replace(/<!--[^]*?(?:-->|$)|<(pre|script|style)\b[^]*?(?:<\/\1>|$)/gi, (hidden) =>
    hidden.replace(/[^\n]+/g, ''),
  );
  return styledLines(parser.parseInline(shown, {})[0]?.children ?? []);
}

function unclosedEnd(last: Token | undefined): Markdown['unclosed'] {
  if (!last?.map) return undefined;
  const { type, content, map } = last;
  const line = map[0] + 1;
  const inside = content.replace(/\n$/, '').split('\n').length;
  if (type === 'fence' && map[1] - map[0] < inside + 2) return { what: 'code fence', line, content };
  if (type === 'html_block' && content.trimStart().startsWith('<!--') && !content.includes('-->'))
    return { what: 'comment', line, content: content.replace('<!--', '') };
  return undefined;
}
