import { isMap, parseDocument } from 'yaml';

export interface FrontMatter {
  readonly draft: boolean;
  readonly feature?: string;
  /** The Markdown, with empty lines in place of the front matter. */
  readonly body: string;
}

export function splitFrontMatter(text: string): FrontMatter {
  const [whole, yaml] = /^\s*---[ \t]*\n([^]*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(text) ?? [];
  // Errors are let be: a stray colon in a title should not hide `draft`.
  const fields = yaml === undefined ? undefined : parseDocument(yaml, { uniqueKeys: false }).contents;
  // Anything but keys and values is Markdown between two rules.
  if (whole === undefined || !isMap(fields)) return { draft: false, body: text };
  const field = (name: string) => (fields as { get(key: string): unknown }).get(name);
  const feature = field('feature');
  return {
    draft: /^(?:true|yes)$/i.test(String(field('draft'))),
    feature: typeof feature === 'string' ? feature : undefined,
    body: whole.replace(/[^\n]+/g, '') + text.slice(whole.length),
  };
}
