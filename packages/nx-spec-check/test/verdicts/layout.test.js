import { expect, it } from 'vitest';
import { mayHoldAny, setOf } from '../../src/behavioral/body-set.js';
import { layoutOf } from '../../src/behavioral/layout.js';
import { editedBodies, withUnseen } from '../../src/behavioral/trails.js';

/** The lines on which the edited bodies began, or nothing if the edit may act elsewhere. */
const edited = (before, after, path = 'a.ts') =>
  editedBodies(layoutOf(before, path), layoutOf(after, path))?.map(({ start }) => start.line);

it.for([
  ['a function', 'function a() { return 1; }\nfunction b() { return X; }', [2]],
  ['a method', 'class A {\n  a() { return X; }\n  get b() { return 1; }\n}', [2]],
  ['an arrow', 'export const a = { b: () => 1,\n c: () => X };', [2]],
  ['a function in a function', 'function a() {\n  return () => X;\n}', [1]],
  ['a file with a BOM and CRLF', '\uFEFFfunction a() {\r\n}\r\nfunction b() { return X; }\r\n', [3]],
  ['nothing', 'function a() { return 1; }', []],
])('pins an edit to %s', ([, source, lines]) => {
  expect(edited(source.replace('X', '2'), source.replace('X', '3 +\n30'))).toEqual(lines);
});

it.for([
  ['a constant', 'const n = X; function a() { return n; }'],
  ['a parameter', 'function a(n = X) { return n; }'],
  ['a field', 'class A { n = X; }'],
  ['a static block', 'class A { static { this.n = X; } }'],
  ['a glob that Vite lifts out', `function a() { return import.meta.glob('./X/*', { eager: true }); }`],
  ['a mock that is lifted out', `function a() { vi.mock('./X'); }`],
  ['a file with an error', 'function a() { return X; } let b; let b;'],
  ['another language', '<script>{function a() { return X; }}</script>', 'a.svelte'],
])('does not pin an edit to %s', ([, source, path]) => {
  expect(edited(source.replace('X', '2'), source.replace('X', '3'), path)).toBeUndefined();
});

it.for([
  ['return 1;', 'return new B();', undefined],
  ['return b.B as B;', 'return B;', undefined],
  ['return null;', 'return <B />;', undefined],
  ['return B;', 'return new B();', [2]],
])('tells whether an import stays in use from `%s` to `%s`', ([before, after, lines]) => {
  const source = (body) => `import { B } from './b';\nfunction a(b: B) { ${body} }`;
  expect(edited(source(before), source(after), 'a.tsx')).toEqual(lines);
});

it('keeps a body unseen once it has been, until it is edited', () => {
  const [one, two] = [1, 2].map((n) => layoutOf(`function a() { return ${n}; }`, 'a.js'));
  const unseen = withUnseen(one, []);
  expect(editedBodies(withUnseen(one, one.bodies), two)).toHaveLength(1);
  expect(editedBodies(unseen, two)).toBeUndefined();
  expect(editedBodies(withUnseen(one, one.bodies, unseen), two)).toBeUndefined();
  expect(editedBodies(withUnseen(two, two.bodies, unseen), one)).toHaveLength(1);
});

it('keeps a set of bodies in a fixed size, and loses none', () => {
  const source = Array.from({ length: 2000 }, (_, at) => `function f${at}() {}`).join('\n');
  const { bodies } = layoutOf(source, 'a.js');
  const [few, all] = [setOf(bodies.slice(0, 20)), setOf(bodies)];
  expect(all).toHaveLength(few.length);
  expect(bodies.filter((body) => !mayHoldAny(all, [body]))).toEqual([]);
  expect(bodies.slice(0, 500).filter((body) => mayHoldAny(few, [body]))).toEqual(bodies.slice(0, 20));
});
