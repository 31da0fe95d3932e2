import type { Report } from './model.js';

const PIECE = 1 << 20;

/** The text of `report.json`, in pieces. Each mutant takes one line, as it may list thousands of criteria. */
export function* reportJson({ mutants, ...rest }: Report): Generator<string> {
  const head = JSON.stringify(rest, null, 2);
  if (!mutants) return yield `${head}\n`;
  let piece = `${head.slice(0, -'\n}'.length)},\n  "mutants": [`;
  for (const [at, mutant] of mutants.entries()) {
    piece += `${at > 0 ? ',' : ''}\n    ${JSON.stringify(mutant)}`;
    if (piece.length < PIECE) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}\n  ]\n}\n`;
}
