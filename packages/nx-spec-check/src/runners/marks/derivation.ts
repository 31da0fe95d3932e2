import type { Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import { isBasicClass, isConstant, isNothing, nameOf, propertyOf, withoutTypes } from './syntax.js';

const METHODS = /^(?:slice|substring|substr|startsWith|endsWith|includes|indexOf|charAt|every|some)$/;
const COMPARISONS = /^(?:[=!]==?|[<>]=?)$/;
const PROPERTIES = new Map<string, WrittenGrip>([
  ['length', 'size'],
  ['size', 'size'],
  ['byteLength', 'size'],
  ['constructor', 'class'],
]);
const FUNCTIONS = new Map<string, WrittenGrip>([
  ['Boolean', 'truth'],
  ['Array.isArray', 'presence'],
  ['Number.isFinite', 'presence'],
  ['Number.isInteger', 'part'],
  ['Number.isNaN', 'part'],
  ['Object.keys', 'size'],
  ['.test', 'part'],
]);

/** A value of which an expression keeps only a shadow, as `typeof x` does of `x`. */
export interface Derivation {
  readonly subject: Node;
  readonly grip: WrittenGrip;
}

/** The sides of each `&&` and `||`, or else the expression itself. */
export function clausesOf(node: Node): Node[] {
  const joins = node.type === 'LogicalExpression' && node.operator !== '??';
  return joins ? [node.left, node.right].flatMap(clausesOf) : [node];
}

/** The innermost value that an expression boils down, if it does. */
export function derivationOf(node: Node): Derivation | undefined {
  const [subject, grip] = stepOf(withoutTypes(node));
  if (!subject || !grip || subject.type === 'SpreadElement' || subject.type === 'Super') return undefined;
  return derivationOf(subject) ?? { subject, grip };
}

function stepOf(node: Node): [subject?: Node, grip?: WrittenGrip] {
  switch (node.type) {
    case 'UnaryExpression':
      if (node.operator === 'typeof') return [node.argument, 'presence'];
      return node.operator === '!' ? [node.argument, 'truth'] : [];
    case 'BinaryExpression':
      if (node.operator === 'in') return [node.right, 'size'];
      if (node.operator === 'instanceof') return [node.left, isBasicClass(node.right) ? 'presence' : 'class'];
      if (!COMPARISONS.test(node.operator)) return [];
      return isConstant(node.left) ? compared(node.right, node.left) : compared(node.left, node.right);
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return [wholeChain(node), PROPERTIES.get(propertyOf(node))];
    case 'CallExpression':
    case 'OptionalCallExpression':
      if (METHODS.test(propertyOf(node.callee))) return [wholeChain(node.callee), 'part'];
      return [node.arguments[0], FUNCTIONS.get(nameOf(node.callee))];
    default:
      return [];
  }
}

function compared(subject: Node, other: Node): [Node, WrittenGrip] {
  return [subject, isNothing(other) ? 'presence' : 'part'];
}

/** Brackets around `a?.b` in `a?.b.length` would end its short circuit. */
function wholeChain(member: Node): Node | undefined {
  if (member.type === 'OptionalMemberExpression') return member.optional ? member.object : undefined;
  return member.type === 'MemberExpression' && !endsChain(member.object) ? member.object : undefined;
}

function endsChain(node: Node): boolean {
  return node.type === 'TSNonNullExpression' && node.expression.type.startsWith('Optional');
}
