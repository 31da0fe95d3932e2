import type { BinaryExpression, Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import { gripOfClass, isConstant, isNothing, nameOf, propertyOf, withoutTypes } from './syntax.js';

const METHODS = /^(?:slice|substring|substr|startsWith|endsWith|includes|indexOf|charAt|every|some)$/;
const COMPARISONS = /^(?:[=!]==?|[<>]=?)$/;
const PROPERTIES = new Map<string, WrittenGrip>([
  ['length', 'size'],
  ['size', 'size-field'],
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
  /** For a grip on its presence, whether the test is for a type, or for there being a value or none. */
  readonly asks?: 'type' | 'presence' | 'absence';
}

type Step = [subject?: Node, grip?: WrittenGrip, asks?: Derivation['asks']];

/** The sides of each `&&` and `||`, or else the expression itself. */
export function clausesOf(node: Node): Node[] {
  const joins = node.type === 'LogicalExpression' && node.operator !== '??';
  return joins ? [node.left, node.right].flatMap(clausesOf) : [node];
}

/** The innermost value that an expression boils down, if it does. */
export function derivationOf(node: Node): Derivation | undefined {
  const [subject, grip, asks = grip === 'presence' ? 'type' : undefined] = stepOf(withoutTypes(node));
  if (!subject || !grip || subject.type === 'SpreadElement' || subject.type === 'Super') return undefined;
  return derivationOf(subject) ?? { subject, grip, asks };
}

function stepOf(node: Node): Step {
  switch (node.type) {
    case 'UnaryExpression':
      if (node.operator === 'typeof') return [node.argument, 'presence'];
      return node.operator === '!' ? [node.argument, 'truth'] : [];
    case 'BinaryExpression':
      if (node.operator === 'in') return [node.right, 'size'];
      if (node.operator === 'instanceof') return [node.left, gripOfClass(node.right)];
      return COMPARISONS.test(node.operator) ? compared(node) : [];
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

function compared({ left, operator, right }: BinaryExpression): Step {
  const [subject, other] = isConstant(left) ? [right, left] : [left, right];
  if (!isNothing(other)) return [subject, 'part'];
  return [subject, 'presence', operator.startsWith('=') ? 'absence' : 'presence'];
}

/** Brackets around `a?.b` in `a?.b.length` would end its short circuit. */
function wholeChain(member: Node): Node | undefined {
  if (member.type === 'OptionalMemberExpression') return member.optional ? member.object : undefined;
  return member.type === 'MemberExpression' && !endsChain(member.object) ? member.object : undefined;
}

function endsChain(node: Node): boolean {
  return node.type === 'TSNonNullExpression' && node.expression.type.startsWith('Optional');
}
