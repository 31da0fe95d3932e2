import { visible } from '../words.js';

/** HTML that is known to be safe. Everything else that enters a template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function markup(parts: TemplateStringsArray, ...contents: readonly Content[]): Markup {
  return new Markup(parts.map((part, at) => part.replace(/\n\s*/g, '\n') + sourceOf(contents[at])).join(''));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  if (content === false || content === undefined) return '';
  return String(content)
    .split(/\r?\n/)
    .map(visible)
    .join('\n')
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Data for the page's script. With no `<` in it, nothing can end the element. */
export function dataElement(id: string, data: unknown): Markup {
  const json = new Markup(JSON.stringify(data).replaceAll('<', '\\u003c'));
  return markup`<script type="application/json" id="${id}">${json}</script>`;
}
