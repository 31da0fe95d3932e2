import type { Node } from '@babel/types';
import { gripOfClass, nameOf } from './syntax.js';

const PATH = /^[\w$-]+(?:\.[\w$-]+)*$/;
const WHOLE = /^(?:toEqual|toStrictEqual|toMatchObject)$/;

/** Whether an expected value stands for any of a built-in type. */
export function isAny(expected: Node | null | undefined): boolean {
  if (expected?.type !== 'CallExpression') return false;
  const name = nameOf(expected.callee);
  return (
    name === 'expect.anything' || (name === 'expect.any' && gripOfClass(expected.arguments[0]) !== 'class')
  );
}

/** The paths of the fields that a matcher looks for, if it takes any value in each. */
export function looseFieldsOf(matcher: string, [first, second]: readonly Node[]): string[] | undefined {
  const names = matcher === 'toHaveProperty' && first?.type === 'StringLiteral' && (!second || isAny(second));
  const paths = names ? [first.value] : first && WHOLE.test(matcher) ? pathsIn(first) : [];
  return paths.length > 0 && paths.every((path) => PATH.test(path)) ? paths : undefined;
}

/** A part that is checked more closely gives a path that is none. */
function pathsIn(expected: Node | null | undefined): string[] {
  if (expected?.type === 'CallExpression' && nameOf(expected.callee) === 'expect.objectContaining')
    return pathsIn(expected.arguments[0]);
  const paths = entriesOf(expected).flatMap(([key, value]) =>
    isAny(value) ? key : pathsIn(value).map((path) => `${key}.${path}`),
  );
  return paths.length > 0 ? paths : [''];
}

function entriesOf(literal: Node | null | undefined): [key: string, value?: Node | null][] {
  if (literal?.type === 'ArrayExpression') return literal.elements.map((item, at) => [`${at}`, item]);
  if (literal?.type !== 'ObjectExpression') return [];
  return literal.properties.map((field) => {
    if (field.type !== 'ObjectProperty' || field.computed) return [''];
    return [field.key.type === 'StringLiteral' ? field.key.value : nameOf(field.key), field.value];
  });
}
