import type { CallExpression, Node } from '@babel/types';

const DESCRIBE = /^[fx]?(?:describe|suite|context)$/;
export const TEST = /^[fx]?(?:it|test|specify)$/;
export const NO_TEST = /^(?:(?:before|after)(?:Each|All)?|use|extend|configure|setTimeout)$/;

/** `it.each(rows)` is `it`, `each`. */
export function namesOf(node: Node): string[] {
  if (node.type === 'Identifier') return [node.name];
  if (node.type === 'MemberExpression') return [...namesOf(node.object), ...namesOf(node.property)];
  if (node.type === 'CallExpression') return namesOf(node.callee);
  return node.type === 'TaggedTemplateExpression' ? namesOf(node.tag) : [];
}

/** What a call declares. */
export function kindOf(call: CallExpression): 'test' | 'describe' | undefined {
  const names = namesOf(call.callee);
  if (names.some((name) => NO_TEST.test(name))) return undefined;
  if (names.some((name) => DESCRIBE.test(name))) return 'describe';
  // A test made with `test.extend` can have any name, but it takes a title and a function.
  const looksLikeOne =
    /test|^it[A-Z]|It$/i.test(names[0] ?? '') &&
    call.arguments.slice(1).some(({ type }) => type.endsWith('FunctionExpression'));
  return TEST.test(names[0] ?? '') || looksLikeOne ? 'test' : undefined;
}
