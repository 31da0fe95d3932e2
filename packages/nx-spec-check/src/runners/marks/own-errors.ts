import { isFunction, traverse, type CallExpression, type Node, type ThrowStatement } from '@babel/types';
import { kindOf, namesOf } from '../../trace/test-calls.js';
import { functionOf, receiverOf, resultsOf, scopeOf, valueOf, type Placed, type Scope } from './scope.js';
import { holds, nameOf, propertyOf } from './syntax.js';

/** These have a mock or a promise fail with their argument. */
const FAILS_WITH = /^(?:mockRejectedValue(?:Once)?|reject|rejects|throws|then(?:Reject|Throw))$/;
const ERROR_NAME = /^ex?$|err|exception|reason/i;

export interface Errors {
  /** Those that the test makes in order to fail with them, by `throw` or through its `done`. */
  readonly own: Node[];
  /** Those that it has a mock fail with. */
  readonly given: Node[];
}

/** The errors in a test file whose purpose is plain. One that the file has caught or been handed may be a crash. */
export function errorsOf(program: Node): Errors {
  const errors: Errors = { own: [], given: [] };
  const dones = new Map<string, Set<Node>>();
  traverse(program, (node, ancestors) => {
    if (node.type === 'ThrowStatement') {
      const scope = scopeOf(ancestors);
      for (const error of branchesOf(node.argument)) {
        if (isMocks(error, node, scope)) errors.given.push(error);
        else if (isMade(error, scope)) errors.own.push(error);
      }
    }
    if (node.type !== 'CallExpression') return;
    const test = testWithDone(node);
    if (test) dones.set(test.done, (dones.get(test.done) ?? new Set<Node>()).add(test.body));
    const [[first], tests] = [node.arguments, dones.get(nameOf(node.callee))];
    if (!first) return;
    if (tests) errors.own.push(...handedToDone(node.callee, first, scopeOf(ancestors), tests));
    else if (FAILS_WITH.test(propertyOf(node.callee) || nameOf(node.callee))) {
      if (first.type === 'CallExpression' || keptIn(first, scopeOf(ancestors))) errors.given.push(first);
    }
  });
  return errors;
}

function testWithDone(call: CallExpression): { body: Node; done: string } | undefined {
  if (kindOf(call) !== 'test') return undefined;
  const body = call.arguments.find((each) => isFunction(each));
  const done = nameOf(body?.params.at(-1));
  // The parameters of a table's test are its cells.
  const isCell = done !== 'done' && namesOf(call.callee).some((name) => /^(?:each|for)$/.test(name));
  return body && done && !isCell ? { body, done } : undefined;
}

/** @param seen What the answer is already sought for, as in a helper that calls itself. */
function isMade(node: Node, scope: Scope, seen: readonly Node[] = []): boolean {
  if (makesError(node)) return true;
  if (seen.includes(node)) return false;
  const sources = sourcesOf(node, scope);
  const isMadeAt = (source: Placed) =>
    branchesOf(source.node).every((each) => isMade(each, source.scope, [...seen, node]));
  return sources.length > 0 && sources.every(isMadeAt);
}

function makesError(node: Node): boolean {
  if (node.type !== 'CallExpression') return node.type === 'NewExpression';
  const [first] = node.arguments;
  const addsTo =
    first?.type === 'NewExpression' &&
    (isErrorClass(first.callee) || nameOf(node.callee) === 'Object.assign');
  return addsTo || isErrorClass(node.callee);
}

/**
 * A variable's value, or what a helper returns, which it may have caught. A helper from another file is told by the
 * error's stack.
 */
function sourcesOf(node: Node, scope: Scope): Placed[] {
  const value = valueOf(node.type === 'CallExpression' ? node.callee : node, scope);
  if (!value) return [];
  return node.type === 'CallExpression' ? resultsOf(value) : [value];
}

function isErrorClass(node: Node): boolean {
  return /^(?:[A-Z]\w*)?Error$/.test(nameOf(node));
}

/** The value of a variable that holds what was made or returned for it, and nothing else. */
function keptIn(name: Node, scope: Scope): Placed | undefined {
  const value = valueOf(name, scope);
  const isKept = /^(?:Call|TSAs)Expression$/.test(value?.node.type ?? '') || isMade(name, scope);
  return isKept ? value : undefined;
}

/**
 * Whether a `throw` is a mock's, where no stack would show the code that called it: the error was made beforehand, or
 * comes late from a function that can only fail.
 */
function isMocks(error: Node, statement: ThrowStatement, scope: Scope): boolean {
  const thrower = functionOf(scope);
  if (!thrower) return false;
  const [{ async, body }, [call]] = [thrower.node, thrower.scope];
  if (call?.type === 'CallExpression' && (kindOf(call) === 'test' || propertyOf(call.callee) === 'then'))
    return false;
  const kept = keptIn(error, scope);
  if (kept && !kept.scope.includes(thrower.node)) return true;
  const isLast = body.type === 'BlockStatement' && body.body.at(-1) === statement;
  return async === true && isLast && !receiverOf(error, scope) && resultsOf(thrower).length === 0;
}

function handedToDone(done: Node, error: Node, scope: Scope, tests: ReadonlySet<Node>): Node[] {
  const test = receiverOf(done, scope)?.node;
  if (!test || !tests.has(test)) return [];
  // `done(new Error(caught))` only passes a failure on.
  const within = scope.slice(0, scope.indexOf(test));
  return branchesOf(error).filter(
    (each) => isMade(each, scope) && !holds(each, (part) => isFailure(part, within)),
  );
}

/** Whether a name is a parameter that gets a failure, rather than a result. */
function isFailure(name: Node, scope: Scope): boolean {
  const { node: receiver, scope: [call] = [] } = receiverOf(name, scope) ?? {};
  if (!isFunction(receiver)) return receiver !== undefined;
  const [method, first] = call?.type === 'CallExpression' ? [propertyOf(call.callee), call.arguments[0]] : [];
  const event = first?.type === 'StringLiteral' ? first.value : '';
  if (ERROR_NAME.test(nameOf(name)) || ERROR_NAME.test(event)) return true;
  if (method === 'then' && first === receiver) return false;
  // By Node's convention, and for a promise's other handlers, the failure comes first.
  return receiver.params.slice(0, 1).some((param) => holds(param, (part) => nameOf(part) === nameOf(name)));
}

function branchesOf(node: Node): Node[] {
  if (node.type === 'TSAsExpression') return branchesOf(node.expression);
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(branchesOf);
  return node.type === 'LogicalExpression' ? [node.left, node.right].flatMap(branchesOf) : [node];
}
