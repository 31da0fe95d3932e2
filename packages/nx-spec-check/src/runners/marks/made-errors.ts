import type { Node } from '@babel/types';
import { isDeclared, receiverOf, resultsOf, valueOf, type Placed, type Scope } from './scope.js';
import { nameOf, propertyOf } from './syntax.js';

/** These give a value that was kept earlier. */
const TAKES_OUT = /^(?:pop|shift|at|get|find|findLast)$/;

/** Whether the file itself has made this error, so that it cannot be one that it caught. */
function isMade(node: Node, scope: Scope): boolean {
  return originsOf(node, scope).every(makesError);
}

/**
 * Where a value comes from, through the file's variables and helpers.
 * @param seen What the answer is already sought for, as in a helper that calls itself.
 */
export function originsOf(node: Node, scope: Scope, seen: readonly Node[] = []): Node[] {
  const sources = makesError(node) || seen.includes(node) ? [] : sourcesOf(node, scope);
  const originsAt = (source: Placed) =>
    branchesOf(source.node).flatMap((each) => originsOf(each, source.scope, [...seen, node]));
  return sources.length > 0 ? sources.flatMap(originsAt) : [node];
}

/** The value of a variable that holds what was made or returned for it, and nothing else. */
export function keptIn(name: Node, scope: Scope): Placed | undefined {
  const value = valueOf(name, scope);
  const isKept = /^(?:Call|TSAs)Expression$/.test(value?.node.type ?? '') || isMade(name, scope);
  return isKept ? value : undefined;
}

/** Whether a value is one that a helper file holds, as in `errors.down`. */
export function isShared(node: Node, borrowed: ReadonlySet<string>): boolean {
  return node.type === 'MemberExpression' ? isShared(node.object, borrowed) : borrowed.has(nameOf(node));
}

/** Whether a call may make the error that it gives, as `page.mismatch(a, b)` does. The error's stack tells the rest. */
export function mayMakeError(node: Node, scope: Scope, borrowed: ReadonlySet<string>): boolean {
  if (node.type !== 'CallExpression' || TAKES_OUT.test(propertyOf(node.callee))) return false;
  const { callee, arguments: args } = node;
  // As in `result.unwrapErr()`.
  if (args.length === 0 && callee.type === 'MemberExpression' && isResult(callee.object, scope, borrowed))
    return false;
  return !args.some((each) => isCaught(each, scope));
}

/** Whether an object may be the product's, or one of its results. A class is not. */
function isResult(object: Node, scope: Scope, borrowed: ReadonlySet<string>): boolean {
  if (isShared(object, borrowed)) return false;
  const value = valueOf(object, scope)?.node ?? object;
  if (value.type === 'CallExpression') return !isShared(value.callee, borrowed);
  if (value.type === 'AwaitExpression') return true;
  return object.type === 'Identifier' && !/^[A-Z]/.test(object.name) && !isDeclared(object.name, scope);
}

function isCaught(name: Node, scope: Scope): boolean {
  const { node: receiver, scope: [call] = [] } = receiverOf(name, scope) ?? {};
  return (
    receiver?.type === 'CatchClause' ||
    (call?.type === 'CallExpression' && propertyOf(call.callee) === 'catch')
  );
}

export function branchesOf(node: Node): Node[] {
  if (node.type === 'TSAsExpression') return branchesOf(node.expression);
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(branchesOf);
  return node.type === 'LogicalExpression' ? [node.left, node.right].flatMap(branchesOf) : [node];
}

export function makesError(node: Node): boolean {
  if (node.type !== 'CallExpression') return node.type === 'NewExpression';
  const [first] = node.arguments;
  const addsTo =
    first?.type === 'NewExpression' &&
    (isErrorClass(first.callee) || nameOf(node.callee) === 'Object.assign');
  return addsTo || isErrorClass(node.callee);
}

/**
 * A variable's value, or what a function of this file returns, which it may have caught.
 */
function sourcesOf(node: Node, scope: Scope): Placed[] {
  const value = valueOf(node.type === 'CallExpression' ? node.callee : node, scope);
  if (!value) return [];
  return node.type === 'CallExpression' ? resultsOf(value) : [value];
}

function isErrorClass(node: Node): boolean {
  return /^(?:[A-Z]\w*)?Error$/.test(nameOf(node));
}
