import { traverseFast, type Node } from '@babel/types';
import type { Grip } from '../../behavioral/grip.js';

const BASIC = /^(?:Object|Array|String|Number|Boolean|BigInt|Symbol|Function|Date|Promise|Map|Set)$/;
const CONTAINER =
  /^(?:(?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array|(?:Array)?Buffer|DataView|Blob|RegExp|URL)$/;

/** Whether the code, or any node in it, is such a one. */
export function holds(code: Node, isSuch: (node: Node) => boolean): boolean {
  return traverseFast(code, (node) => (isSuch(node) ? traverseFast.stop : undefined));
}

/** The expression inside any `!`, `as` or `satisfies`. */
export function withoutTypes(node: Node): Node {
  const isTyped =
    node.type === 'TSAsExpression' ||
    node.type === 'TSNonNullExpression' ||
    node.type === 'TSSatisfiesExpression';
  return isTyped ? withoutTypes(node.expression) : node;
}

export function propertyOf(node: Node): string {
  const isMember = node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
  return isMember && !node.computed && node.property.type === 'Identifier' ? node.property.name : '';
}

/** `a.b` as it is written. A regular expression has the empty name, and any other expression is `?`. */
export function nameOf(node: Node | undefined): string {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type !== 'MemberExpression') return '';
  return `${node.object.type === 'RegExpLiteral' ? '' : nameOf(node.object) || '?'}.${propertyOf(node)}`;
}

export function isNewPromise(node: Node | undefined): boolean {
  return node?.type === 'NewExpression' && nameOf(node.callee) === 'Promise';
}

export function isNothing(node: Node | undefined): boolean {
  return node?.type === 'NullLiteral' || nameOf(node) === 'undefined';
}

/** Whether a value is written out in full, as `null`, `0` or `''` is. */
export function isConstant(node: Node): boolean {
  return isNothing(node) || /^(?:Boolean|Numeric|String)Literal$/.test(node.type);
}

/** How closely a value is held by its being an instance of a class. A basic one says no more than `typeof` would. */
export function gripOfClass(node: Node | undefined): Grip {
  if (BASIC.test(nameOf(node))) return 'presence';
  return CONTAINER.test(nameOf(node)) ? 'container' : 'class';
}
