/** One line of a spec as a reader sees it. Formats are written against this, not against a Markdown parser. */
export interface Block {
  /** An `item` opens a list item. A `wrap` is a further line of the paragraph or item before it. */
  readonly kind: 'heading' | 'item' | 'paragraph' | 'wrap' | 'row' | 'code';
  /** Its place among the blocks of the spec. */
  readonly index: number;
  readonly line: number;
  /** Without markup. The cells of a row are joined with ` | `. */
  readonly text: string;
  /** For each character of the text: `s` struck through, `l` a link within the page, `c` code, `b` bold or italic, or a space. */
  readonly style: string;
  /** How many lists it is in. */
  readonly depth: number;
  readonly quoted: boolean;
  /** The heading that it stands under. */
  readonly section?: Block;
  /** Of a heading. */
  readonly level?: number;
  /** Of an item in a numbered list. */
  readonly number?: number;
  /** Of a row: its table, which all its rows share. */
  readonly table?: { readonly header: string };
}

/** The headings above a block, the nearest first. */
export function headingsOver({ section }: Block): Block[] {
  return section ? [section, ...headingsOver(section)] : [];
}

/** The blocks under a heading, those of its subsections included. */
export function sectionOf(blocks: readonly Block[], heading: Block): Block[] {
  return takeAfter(blocks, heading, ({ level = Infinity }) => level > (heading.level ?? 0));
}

export function takeAfter(blocks: readonly Block[], start: Block, holds: (block: Block) => boolean): Block[] {
  const taken: Block[] = [];
  for (let next = blocks[start.index + 1]; next && holds(next); next = blocks[next.index + 1])
    taken.push(next);
  return taken;
}

/** The items of the outermost lists among some blocks. */
export function topItems(blocks: readonly Block[]): Block[] {
  const items = blocks.filter(({ kind }) => kind === 'item');
  const depth = items.reduce((least, item) => Math.min(least, item.depth), Infinity);
  return items.filter((item) => item.depth === depth);
}
