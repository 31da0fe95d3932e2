import { oneLine, visible } from './words.js';

/** A user's text as one line of Markdown that makes no markup, link, mention or table cell. */
export function plain(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>|~&$#!@]|:(?=\S)|(?<=www)\./gi, '\\$&')
    .replace(/^[-+=]|(?<=^\d+)[.)]/, '\\$&');
}

export function codeSpan(text: string): string {
  const inner = visible(text);
  const ticks = ticksFor(inner, 1);
  const pad = /^[` ]|[` ]$|^$/.test(inner) ? ' ' : '';
  return `${ticks}${pad}${inner}${pad}${ticks}`;
}

export function fenced(language: string, lines: readonly string[]): string {
  const inner = lines.map(visible).join('\n');
  const ticks = ticksFor(inner, 3);
  return `${ticks}${language}\n${inner}\n${ticks}`;
}

/** The first items of a list, then one that counts the rest. */
export function bullets<Item>(
  items: readonly Item[],
  limit: number,
  render: (item: Item) => string,
): string[] {
  const rest = items.length - limit;
  const lines = [...items.slice(0, limit).map(render), ...(rest > 0 ? [`… and ${rest} more`] : [])];
  return lines.length === 0 ? [] : [lines.map((line) => `- ${line}`).join('\n')];
}

export function documentOf(blocks: readonly string[]): string {
  return `${blocks.join('\n\n')}\n`;
}

function ticksFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
