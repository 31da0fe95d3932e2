import type { Node } from '@babel/types';
import { declarationOf, isDeclared, receiverOf, resultsOf, type Placed, type Scope } from './scope.js';
import { nameOf, propertyOf } from './syntax.js';
import { valueOf } from './values.js';

/** The imports and declarators by which a file has names from helper files. */
export type Borrowed = ReadonlySet<Node | undefined>;

/** These give a value that was kept earlier. */
const TAKES_OUT = /^(?:pop|shift|at|get|find|findLast)$/;

/** Whether the file itself has made this error, so that it cannot be one that it caught. */
function isMade(node: Node, scope: Scope): boolean {
  return originsOf(node, scope).every((origin) => makesError(origin.node));
}

/**
 * Where a value comes from, through the file's variables and helpers.
 * @param seen What the answer is already sought for, as in a helper that calls itself.
 */
export function originsOf(node: Node, scope: Scope, seen: readonly Node[] = []): Placed[] {
  const sources = makesError(node) || seen.includes(node) ? [] : sourcesOf(node, scope);
  const originsAt = (source: Placed) =>
    branchesOf(source.node).flatMap((each) => originsOf(each, source.scope, [...seen, node]));
  return sources.length > 0 ? sources.flatMap(originsAt) : [{ node, scope }];
}

/** The value of a variable that holds what was made or returned for it, and nothing else. */
export function keptIn(name: Node, scope: Scope): Placed | undefined {
  const value = valueOf(name, scope);
  const isKept = /^(?:Call|TSAs)Expression$/.test(value?.node.type ?? '') || isMade(name, scope);
  return isKept ? value : undefined;
}

/** Whether a value is one that a helper file holds, as in `errors.down`. */
export function isShared(node: Node, scope: Scope, borrowed: Borrowed): boolean {
  if (node.type === 'MemberExpression') return isShared(node.object, scope, borrowed);
  return borrowed.has(declarationOf(nameOf(node), scope));
}

/** Whether a call may make the error that it gives, as `page.mismatch(a, b)` does. The error's stack tells the rest. */
export function mayMakeError(node: Node, scope: Scope, borrowed: Borrowed): boolean {
  if (node.type !== 'CallExpression' || TAKES_OUT.test(propertyOf(node.callee))) return false;
  const { callee, arguments: args } = node;
  // As in `result.unwrapErr()`.
  if (args.length === 0 && callee.type === 'MemberExpression' && isResult(callee.object, scope, borrowed))
    return false;
  return !args.some((each) => isCaught(each, scope));
}

/** Whether an object may be the product's, or one of its results. A class is not. */
function isResult(object: Node, scope: Scope, borrowed: Borrowed): boolean {
  if (isShared(object, scope, borrowed)) return false;
  const { node: value = object, scope: around = scope } = valueOf(object, scope) ?? {};
  if (value.type === 'CallExpression') return !isShared(value.callee, around, borrowed);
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
