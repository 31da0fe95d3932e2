export interface FrontMatter {
  readonly draft: boolean;
  readonly feature?: string;
  /** The Markdown, with empty lines in place of the front matter. */
  readonly body: string;
}

/** The two keys that count are read line by line: hand-written front matter is often not valid YAML. */
export function splitFrontMatter(text: string): FrontMatter {
  const [whole, fields = ''] = /^\s*---[ \t]*\n([^]*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(text) ?? [];
  const first = /^[^#\s].*/m.exec(fields)?.[0] ?? '';
  // Anything but keys and values is Markdown between two rules.
  if (whole === undefined || !/^[\p{L}_$"'][^:]*:(?:\s|$)/u.test(first)) return { draft: false, body: text };
  const field = (key: string) =>
    new RegExp(`^${key}:(.*)`, 'im')
      .exec(fields)?.[1]
      ?.split(' #')[0]
      ?.trim()
      .replace(/^(["'])(.*)\1$/, '$2');
  return {
    draft: /^(?:true|yes)$/i.test(field('draft') ?? ''),
    feature: field('feature'),
    body: whole.replace(/[^\n]+/g, '') + text.slice(whole.length),
  };
}
