import { isFunction, traverse, type Node } from '@babel/types';
import { kindOf, namesOf } from '../../trace/test-calls.js';
import { isReceived, receiverOf, resultsOf, valueOf, type Scope } from './scope.js';
import { holds, nameOf } from './syntax.js';

/**
 * The errors that a test file makes in order to fail with them, by `throw` or through a test's `done`. One that it has
 * caught or been handed may be a crash, or a mock's.
 */
export function ownErrorsOf(program: Node): Node[] {
  const own: Node[] = [];
  const dones = new Map<string, Set<Node>>();
  traverse(program, (node, ancestors) => {
    const test = testWithDone(node);
    if (test) dones.set(test.done, (dones.get(test.done) ?? new Set<Node>()).add(test.body));
    const tests = node.type === 'CallExpression' ? dones.get(nameOf(node.callee)) : undefined;
    if (node.type !== 'ThrowStatement' && !tests) return;
    const scope = ancestors.map((each) => each.node).reverse();
    const raised =
      node.type === 'ThrowStatement' ? branchesOf(node.argument) : handedToDone(node, scope, tests);
    own.push(...raised.filter((error) => isMade(error, scope)));
  });
  return own;
}

function testWithDone(call: Node): { body: Node; done: string } | undefined {
  if (call.type !== 'CallExpression' || kindOf(call) !== 'test') return undefined;
  const body = call.arguments.find((each) => isFunction(each));
  const done = nameOf(body?.params.at(-1));
  // The parameters of a table's test are its cells.
  const isCell = done !== 'done' && namesOf(call.callee).some((name) => /^(?:each|for)$/.test(name));
  return body && done && !isCell ? { body, done } : undefined;
}

function isMade(node: Node, scope: Scope, helpers: readonly Node[] = []): boolean {
  if (node.type === 'Identifier') return valueOf(node, scope)?.node.type === 'NewExpression';
  if (node.type !== 'CallExpression') return node.type === 'NewExpression';
  const [first] = node.arguments;
  if (isErrorClass(node.callee)) return true;
  if (
    first?.type === 'NewExpression' &&
    (isErrorClass(first.callee) || nameOf(node.callee) === 'Object.assign')
  )
    return true;
  // A helper may give back what it has caught. One from another file is told by the error's stack.
  const helper = valueOf(node.callee, scope);
  if (!helper || helpers.includes(helper.node) || node.arguments.some((each) => isReceived(each, scope)))
    return false;
  const results = resultsOf(helper).flatMap((result) =>
    branchesOf(result.node).map((each) => isMade(each, result.scope, [...helpers, helper.node])),
  );
  return results.length > 0 && results.every(Boolean);
}

function isErrorClass(node: Node): boolean {
  return /^(?:[A-Z]\w*)?Error$/.test(nameOf(node));
}

function handedToDone(call: Node, scope: Scope, tests?: ReadonlySet<Node>): Node[] {
  if (call.type !== 'CallExpression') return [];
  const [test, error] = [receiverOf(call.callee, scope), call.arguments[0]];
  if (!test || !error || !tests?.has(test)) return [];
  // `done(new Error(caught))` only passes a failure on.
  const within = scope.slice(0, scope.indexOf(test));
  return branchesOf(error).filter((each) => !holds(each, (part) => isReceived(part, within)));
}

function branchesOf(node: Node): Node[] {
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(branchesOf);
  return node.type === 'LogicalExpression' ? [node.left, node.right].flatMap(branchesOf) : [node];
}
