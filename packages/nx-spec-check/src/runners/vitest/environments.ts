const BUILT_IN = new Set(['node', 'jsdom', 'happy-dom', 'edge-runtime']);
const PRAGMAS = /@(?:vitest|jest)-environment(?:\s+([\w./@-]+))?.*/g;

/** The comments by which a test file chooses its environment, or gives that options. */
export function pragmasOf(source: string): { readonly line: string; readonly environment?: string }[] {
  return [...source.matchAll(PRAGMAS)].map(([line, environment]) => ({ line, environment }));
}

export function isCustom(environment: string): boolean {
  return !BUILT_IN.has(environment);
}
