import type { Node } from '@babel/types';
import { kindOf, namesOf, TEST } from '../../trace/test-calls.js';
import { holds } from './syntax.js';

const CHECK = /^(?:expect(?:TypeOf)?|assert)$/;
const CHAINED = /^(?:then|catch|finally)$/;
/** Answers that are queued for the checks to use up. */
const QUEUES = /^(?:mock\w*Once|nock)$/;

/**
 * For a call that declares a test: the statement, or the lone expression, from which its body only declares and
 * checks. A failure from there on skips no tidying up.
 */
export function finalChecksOf(call: Node): Node | undefined {
  if (call.type !== 'CallExpression' || kindOf(call) !== 'test') return undefined;
  const [name = '', ...modifiers] = namesOf(call.callee);
  // A helper with another name may tidy up after the function that it is given. A property's body runs many times.
  if (!TEST.test(name) || modifiers.includes('prop') || queues(call)) return undefined;
  const body = bodyOf(call.arguments.slice(1).find(bodyOf));
  if (body?.type !== 'BlockStatement') return body && isCheck(body) && !acts(body) ? body : undefined;
  return body.body[body.body.findLastIndex(acts) + 1];
}

function bodyOf(node: Node | undefined): Node | undefined {
  return node?.type === 'ArrowFunctionExpression' || node?.type === 'FunctionExpression'
    ? node.body
    : undefined;
}

function queues(code: Node): boolean {
  return holds(code, (node) => node.type === 'Identifier' && QUEUES.test(node.name));
}

/** Whether it holds a statement that is there for its effect. */
function acts(code: Node): boolean {
  return holds(code, (node) => {
    if (node.type === 'ExpressionStatement') return !isCheck(node.expression);
    if (node.type === 'ReturnStatement' && node.argument) return !isCheck(node.argument);
    return node.type.endsWith('WhileStatement');
  });
}

function isCheck(node: Node): boolean {
  if (node.type === 'AwaitExpression') return isCheck(node.argument);
  const names = namesOf(node);
  if (node.type !== 'CallExpression' || names.at(-1) !== 'forEach')
    return CHECK.test(names[0] ?? '') && !names.some((name) => CHAINED.test(name));
  const body = bodyOf(node.arguments[0]);
  return body !== undefined && (body.type === 'BlockStatement' || isCheck(body));
}
