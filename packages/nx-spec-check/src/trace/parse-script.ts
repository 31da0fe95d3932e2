import { parse, type ParseResult, type ParserPlugin } from '@babel/parser';

/** Gives nothing for another language, or for a syntax that only the project's own compiler knows. */
export function parseScript(source: string, path: string): ParseResult | undefined {
  const plugins: ParserPlugin[] = /\.[cm]?ts$/.test(path) ? ['typescript'] : ['typescript', 'jsx'];
  try {
    return parse(source, {
      sourceType: 'unambiguous',
      errorRecovery: true,
      plugins: [...plugins, 'decorators-legacy'],
    });
  } catch {
    return undefined;
  }
}
