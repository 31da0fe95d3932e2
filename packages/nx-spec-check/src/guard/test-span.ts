import { traverseFast } from '@babel/types';
import type { LineRange } from '../behavioral/selection.js';
import { parseScript } from '../trace/parse-script.js';

const TEST_CALL = /^(?:[fx]?it|x?test|specify)\b/;

/** The lines of the test that a runner places on a line, its table of cases included. Nothing when there is none. */
export function testSpan(source: string, file: string, line: number): LineRange | undefined {
  let span: LineRange | undefined;
  traverseFast(parseScript(source, file), ({ type, loc, start }) => {
    if (type !== 'CallExpression' || !loc || line < loc.start.line || line > loc.end.line) return;
    if (TEST_CALL.test(source.slice(start ?? 0, (start ?? 0) + 10))) span ??= [loc.start.line, loc.end.line];
  });
  return span;
}
