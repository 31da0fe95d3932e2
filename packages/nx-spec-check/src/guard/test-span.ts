import { traverseFast } from '@babel/types';
import type { LineRange } from '../behavioral/selection.js';
import { parseScript } from '../trace/parse-script.js';

const TEST_CALL = /^(?:[fx]?it|x?test|specify)\b/;

/** The lines of each test in a file, its table of cases included. One comes before any that it holds. */
export function testSpans(source: string, file: string): LineRange[] {
  const spans: LineRange[] = [];
  traverseFast(parseScript(source, file), ({ type, loc, start }) => {
    if (type !== 'CallExpression' || !loc) return;
    if (TEST_CALL.test(source.slice(start ?? 0, (start ?? 0) + 10)))
      spans.push([loc.start.line, loc.end.line]);
  });
  return spans;
}
