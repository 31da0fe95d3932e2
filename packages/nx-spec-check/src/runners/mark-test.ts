import { parse, type ParserPlugin } from '@babel/parser';
import { traverseFast, type Node } from '@babel/types';
import { SAW, THREW } from './marks.js';

/** Each of these keeps only a shadow of the value that it is applied to. */
const SIZES = new Set(['length', 'size', 'byteLength', 'constructor']);
const METHODS = new Set([
  'slice',
  'substring',
  'substr',
  'startsWith',
  'endsWith',
  'includes',
  'indexOf',
  'charAt',
]);
const FUNCTIONS = /^(?:Boolean|Array\.isArray|Object\.keys|Number\.is\w+|\.test)$/;
const COMPARISONS = new Set(['==', '!=', '===', '!==', '<', '<=', '>', '>=', 'instanceof']);

/**
 * Makes a test file tell the probe two things that `expect` cannot: the value behind `expect(typeof x)` or
 * `expect(x.length)`, and which errors the test threw itself. No line moves.
 */
export function markTest(source: string, path: string): string {
  const program = parseTest(source, path);
  if (!program) return source;
  const asserted: Node[] = [];
  const initialisers = new Map<string, Node[]>();
  const marks = new Map<Node, string>();
  traverseFast(program, (node) => {
    if (node.type === 'ThrowStatement') marks.set(node.argument, THREW);
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.init) {
      initialisers.set(node.id.name, [...(initialisers.get(node.id.name) ?? []), node.init]);
    }
    if (
      node.type === 'CallExpression' &&
      /^expect(?:\.soft)?$/.test(nameOf(node.callee)) &&
      node.arguments[0]
    ) {
      asserted.push(node.arguments[0]);
    }
  });
  for (const node of asserted) {
    for (const value of node.type === 'Identifier' ? (initialisers.get(node.name) ?? []) : [node]) {
      const subject = subjectOf(value);
      // `typeof window` must not become a read of a name that may not exist.
      const undeclared =
        subject?.type === 'Identifier' &&
        !initialisers.has(subject.name) &&
        /typeof/.test(textOf(value, source));
      if (subject && !undeclared) marks.set(subject, SAW);
    }
  }
  const edits = [...marks].flatMap(([node, mark]) => [
    { at: node.start ?? 0, text: `(globalThis.${mark}||(v=>v))((` },
    { at: node.end ?? 0, text: '))' },
  ]);
  return edits
    .sort((a, b) => b.at - a.at)
    .reduce((text, edit) => text.slice(0, edit.at) + edit.text + text.slice(edit.at), source);
}

/** A file in a syntax that only the project's own compiler knows goes unmarked. */
function parseTest(source: string, path: string): Node | undefined {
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

/** The innermost value that an expression boils down, if it does. */
function subjectOf(node: Node): Node | undefined {
  const inner = operandOf(node);
  if (!inner || inner.type === 'SpreadElement' || inner.type === 'Super') return undefined;
  const subject = subjectOf(inner);
  return subject ?? (node.type.startsWith('TS') ? undefined : inner);
}

function operandOf(node: Node): Node | undefined {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSNonNullExpression':
      return node.expression;
    case 'UnaryExpression':
      return node.operator === 'typeof' || node.operator === '!' ? node.argument : undefined;
    case 'BinaryExpression':
      return COMPARISONS.has(node.operator) ? node.left : undefined;
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return SIZES.has(propertyOf(node)) ? wholeChain(node) : undefined;
    case 'CallExpression':
    case 'OptionalCallExpression':
      if (FUNCTIONS.test(nameOf(node.callee))) return node.arguments[0];
      return METHODS.has(propertyOf(node.callee)) ? wholeChain(node.callee) : undefined;
    default:
      return undefined;
  }
}

/** Brackets around `a?.b` in `a?.b.length` would end its short circuit. */
function wholeChain(member: Node): Node | undefined {
  if (member.type === 'OptionalMemberExpression') return member.optional ? member.object : undefined;
  return member.type === 'MemberExpression' && !endsChain(member.object) ? member.object : undefined;
}

function endsChain(node: Node): boolean {
  return node.type === 'TSNonNullExpression' && node.expression.type.startsWith('Optional');
}

function propertyOf(node: Node): string {
  const isMember = node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
  return isMember && !node.computed && node.property.type === 'Identifier' ? node.property.name : '';
}

function nameOf(node: Node): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression') return '';
  return `${node.object.type === 'RegExpLiteral' ? '' : nameOf(node.object) || '?'}.${propertyOf(node)}`;
}

function textOf(node: Node, source: string): string {
  return source.slice(node.start ?? 0, node.end ?? 0);
}
