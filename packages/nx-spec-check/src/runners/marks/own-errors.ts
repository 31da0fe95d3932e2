import { getBindingIdentifiers, isFunction, traverseFast, type Node } from '@babel/types';
import { kindOf, namesOf } from '../../trace/test-calls.js';

/**
 * The errors that a test file makes in order to fail with them, by `throw` or through a test's `done`. One that it has
 * caught or been handed may be a crash, or a mock's.
 */
export function ownErrorsOf(program: Node, initialisers: ReadonlyMap<string, readonly Node[]>): Node[] {
  const raised: Node[] = [];
  const received = new Set<string>();
  traverseFast(program, (node) => {
    if (node.type === 'ThrowStatement') raised.push(node.argument);
    raised.push(...handedToDone(node));
    for (const name of parametersOf(node)) received.add(name);
  });
  const isReceived = (node: Node) => node.type === 'Identifier' && received.has(node.name);
  const isMade = (node: Node): boolean => {
    if (node.type === 'CallExpression')
      return node.callee.type === 'Identifier' && !node.arguments.some(isReceived);
    if (node.type !== 'Identifier') return node.type === 'NewExpression';
    const values = isReceived(node) ? undefined : initialisers.get(node.name);
    return values?.every(({ type }) => type === 'NewExpression') ?? false;
  };
  return raised.flatMap(branchesOf).filter(isMade);
}

function handedToDone(call: Node): Node[] {
  if (call.type !== 'CallExpression' || kindOf(call) !== 'test') return [];
  const test = call.arguments.find((each) => isFunction(each));
  const done = test && parametersOf(test).at(-1);
  // The parameters of a table's test are its cells.
  if (!test || !done || (done !== 'done' && namesOf(call.callee).includes('each'))) return [];
  const handed: Node[] = [];
  traverseFast(test.body, (node) => {
    if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === done)
      handed.push(...node.arguments.slice(0, 1));
    return parametersOf(node).includes(done) ? traverseFast.skip : undefined;
  });
  return handed;
}

function parametersOf(node: Node): string[] {
  const patterns = isFunction(node) ? node.params : node.type === 'CatchClause' && node.param && [node.param];
  return (patterns || []).flatMap((pattern) => Object.keys(getBindingIdentifiers(pattern)));
}

function branchesOf(node: Node): Node[] {
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(branchesOf);
  return node.type === 'LogicalExpression' ? [node.left, node.right].flatMap(branchesOf) : [node];
}
