import { getBindingIdentifiers, isFunction, traverse, type Node } from '@babel/types';
import { kindOf, namesOf } from '../../trace/test-calls.js';
import { holds, nameOf } from './syntax.js';

/** The nodes around a place in the code, from the inside out. */
type Scope = readonly Node[];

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

function isMade(node: Node, scope: Scope): boolean {
  if (node.type === 'Identifier') {
    const declaration = declarationOf(node, scope);
    return declaration?.type === 'VariableDeclarator' && declaration.init?.type === 'NewExpression';
  }
  if (node.type !== 'CallExpression') return node.type === 'NewExpression';
  const [first] = node.arguments;
  if (/^(?:[A-Z]\w*)?Error$/.test(nameOf(node.callee)) || first?.type === 'NewExpression') return true;
  return node.callee.type === 'Identifier' && !node.arguments.some((each) => isReceived(each, scope));
}

function handedToDone(call: Node, scope: Scope, tests?: ReadonlySet<Node>): Node[] {
  if (call.type !== 'CallExpression') return [];
  const [test, error] = [declarationOf(call.callee, scope), call.arguments[0]];
  if (!test || !error || !tests?.has(test)) return [];
  // `done(new Error(caught))` only passes a failure on.
  const within = scope.slice(0, scope.indexOf(test));
  return branchesOf(error).filter((each) => !holds(each, (part) => isReceived(part, within)));
}

function isReceived(node: Node, scope: Scope): boolean {
  const declaration = declarationOf(node, scope);
  return declaration !== undefined && declaration.type !== 'VariableDeclarator';
}

/** A name's declarator, or the function or `catch` that has it as a parameter. */
function declarationOf(name: Node, scope: Scope): Node | undefined {
  if (name.type !== 'Identifier') return undefined;
  const binds = (pattern: Node | null | undefined) => pattern && name.name in getBindingIdentifiers(pattern);
  for (const node of scope) {
    if (isFunction(node) ? node.params.some(binds) : node.type === 'CatchClause' && binds(node.param))
      return node;
    if (node.type !== 'BlockStatement' && node.type !== 'Program') continue;
    const declarator = node.body
      .flatMap((statement) => (statement.type === 'VariableDeclaration' ? statement.declarations : []))
      .find(({ id }) => binds(id));
    if (declarator) return declarator;
  }
  return undefined;
}

function branchesOf(node: Node): Node[] {
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(branchesOf);
  return node.type === 'LogicalExpression' ? [node.left, node.right].flatMap(branchesOf) : [node];
}
