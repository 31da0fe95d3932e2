import { visible } from './words.js';

const STYLES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39] } as const;

export type Style = keyof typeof STYLES;

/** One line of output. Its text may hold anything: `printLines` makes it harmless. */
export type Line = string | { readonly text: string; readonly style?: Style };

export function printLines(lines: readonly Line[], color = false): string {
  return lines
    .map((line) => {
      const { text, style } = typeof line === 'string' ? { text: line, style: undefined } : line;
      const safe = inert(text).trimEnd();
      if (!color || !style) return `${safe}\n`;
      return `\x1b[${STYLES[style][0]}m${safe}\x1b[${STYLES[style][1]}m\n`;
    })
    .join('');
}

/** CI runners take commands from a log: GitHub a line that opens with `::` or holds `##[`, Azure `##vso[`. */
function inert(text: string): string {
  return visible(text)
    .replace(/^(\s*)::/, '$1\\::')
    .replace(/##(\w*)\[/g, '##$1\\[');
}

export function indented(text: string, indent: string): string[] {
  return text.split(/\r?\n/).map((line) => indent + line);
}

/** The first items of a list, then a line that counts the rest. */
export function firstOf<Item>(
  items: readonly Item[],
  limit: number,
  render: (item: Item) => readonly Line[],
): Line[] {
  const rest = items.length - limit;
  return [
    ...items.slice(0, limit).flatMap(render),
    ...(rest > 0 ? [`  … and ${rest} more in the report`] : []),
  ];
}
