import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { markTest } from '../../src/runners/mark-test.js';
import { SAW } from '../../src/runners/marks.js';

/** What `expect` and the probe each get when a piece of a test runs. */
function run(code) {
  const [asserted, behind] = [[], []];
  runInNewContext(code, {
    f: () => 'abc',
    nothing: undefined,
    expect: (value) => asserted.push(value),
    [SAW]: (value) => (behind.push(value), value),
  });
  return { asserted, behind };
}

it.each([
  ['expect(typeof f())', ['abc']],
  ['expect(f().length > 0)', ['abc']],
  ['expect(!!f())', ['abc']],
  ['expect(f().startsWith("a"))', ['abc']],
  ['expect(/a/.test(f()))', ['abc']],
  ['const size = f().length; expect(size)', ['abc']],
  ['const text = f(); expect(typeof text)', ['abc']],
  ['expect(f())', []],
  ['expect(typeof neverDeclared)', []],
  ['expect(nothing?.rows.length)', []],
])('in %s, the probe also sees %j, and expect sees what it did', (code, behind) => {
  expect(run(markTest(code, 'a.test.js'))).toEqual({ asserted: run(code).asserted, behind });
});

it('moves no line, and leaves alone what it cannot parse', () => {
  const code = 'expect(\n  typeof (f() as string),\n);\nthrow new Error(\n);';
  expect(markTest(code, 'a.test.ts').split('\n')).toHaveLength(5);
  expect(markTest('expect(typeof ) {', 'a.test.ts')).toBe('expect(typeof ) {');
});
