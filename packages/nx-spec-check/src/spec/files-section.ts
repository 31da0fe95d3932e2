import { sectionOf, type Block } from './block.js';
import type { Definition } from './format.js';

export interface FileEntry {
  /** A path or a glob, as the spec has it. */
  readonly entry: string;
  readonly line: number;
}

const HEADING = /^[^\p{L}]*files(?:\s*(?:and|&|\/)\s*interfaces)?[^\p{L}]*$/iu;
const EXTENSION = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|html|json|s?css|ya?ml|sql|md)$/;

/** The paths and globs under "Files" or "Files and interfaces". Names of functions, routes and packages are left out. */
export function filesSection(blocks: readonly Block[], definitions: readonly Definition[]): FileEntry[] {
  // In the spec of a file manager, "Files" holds criteria.
  const defining = new Set(definitions.map(({ block }) => block));
  return blocks
    .filter(({ kind, text }) => kind === 'heading' && HEADING.test(text))
    .map((heading) => sectionOf(blocks, heading))
    .flatMap((section) => (section.some((block) => defining.has(block)) ? [] : section))
    .flatMap((block) => wordsOf(block).map((word) => ({ entry: tidy(word), line: block.line })))
    .filter(({ entry }) => looksLikePath(entry));
}

/** Without an extension, a glob or a closing slash, `a/b` may as well be a media type or "either/or". */
export function isSurelyPath(entry: string): boolean {
  return EXTENSION.test(entry) || /\*|\/$|\.\{/.test(entry);
}

function wordsOf({ kind, text, style }: Block): string[] {
  if (kind === 'code')
    return text.split('\n').flatMap((line) => /^[\s├└│─-]*(\S+)\s*(?:$|#|\/\/|[-–—(])/.exec(line)?.[1] ?? []);
  return [...style.matchAll(/c+|[^cs]+/g)].flatMap(({ 0: run, index }) => {
    const words = text.slice(index, index + run.length);
    return run.startsWith('c')
      ? words
      : words.split(/\s+/).map((word) => word.replace(/^[("']|[)"']?[.,;:]?$/g, ''));
  });
}

function tidy(word: string): string {
  return word.replaceAll('\\', '/').replace(/(\.\w+)(?::.*|#.*)$/, '$1');
}

function looksLikePath(entry: string): boolean {
  if (/^@|^[A-Z]+ \/|[<>=;'"]|:\/|^(?:node|next|vue)\.js$/i.test(entry) || !/\w/.test(entry)) return false;
  return (
    EXTENSION.test(entry) ||
    (entry.includes('/') && !entry.includes(' ') && (!entry.startsWith('/') || isSurelyPath(entry)))
  );
}
