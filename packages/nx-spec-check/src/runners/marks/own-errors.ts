import { isFunction, traverse, type Node, type ThrowStatement } from '@babel/types';
import { doneOwnerOf, isTest, quotesFailure } from './done.js';
import { fromHelpers, handedOnBy } from './helper-values.js';
import { branchesOf, isMade, keptIn, originsOf } from './made-errors.js';
import { functionOf, receiverOf, resultsOf, scopeOf, type Scope } from './scope.js';
import { nameOf, propertyOf } from './syntax.js';

/** These have a mock fail with their argument. */
const FAILS_WITH = /^(?:mockRejectedValue(?:Once)?|rejects|throws|then(?:Reject|Throw))$/;
/** These make a mock of their argument. */
const MOCKS = /^(?:(?:vi|jest|mock)\.fn|.*\.(?:mockImplementation(?:Once)?|callsFake))$/;

export interface Errors {
  /** Those that the test makes in order to throw them. */
  readonly thrown: Node[];
  /** Those that it makes for its `done`. */
  readonly done: Node[];
  /** Those that it has a mock fail with, and any value from a helper file that it does not fail with itself. */
  readonly given: Node[];
}

/** The errors in a test file whose purpose is plain. One that the file has caught or been handed may be a crash. */
export function errorsOf(program: Node, path: string): Errors {
  const errors: Errors = { thrown: [], done: [], given: [] };
  const isHelpers = fromHelpers(program, path);
  const borrowed: Node[] = [];
  const failedWith = new Set<Node>();
  const failsWith = (error: Node, scope: Scope, made: Node[]) => {
    if (isMade(error, scope)) made.push(error);
    for (const origin of originsOf(error, scope)) failedWith.add(origin);
  };

  traverse(program, (node, ancestors) => {
    // A mark on one branch alone would keep a type guard from narrowing.
    for (const value of handedOnBy(node))
      if (value && branchesOf(value).some(isHelpers)) borrowed.push(value);
    if (node.type === 'ThrowStatement') {
      const scope = scopeOf(ancestors);
      for (const error of branchesOf(node.argument)) {
        const isShared = isHelpers(error) && error.type !== 'CallExpression';
        if (isMocks(error, node, scope, isShared)) errors.given.push(error);
        else failsWith(error, scope, errors.thrown);
      }
    }
    const first = node.type === 'CallExpression' ? node.arguments[0] : undefined;
    if (node.type !== 'CallExpression' || !first || first.type === 'SpreadElement') return;
    const [scope, name] = [scopeOf(ancestors), propertyOf(node.callee) || nameOf(node.callee)];
    const owner = doneOwnerOf(node.callee, scope);
    for (const error of branchesOf(first)) {
      if (owner) {
        if (!quotesFailure(error, scope.slice(0, scope.indexOf(owner)))) failsWith(error, scope, errors.done);
      } else if (FAILS_WITH.test(name) && !isFunction(error)) errors.given.push(error);
      // Any other error may be a check's that was caught.
      else if (name === 'reject' && (error.type === 'CallExpression' || keptIn(error, scope)))
        errors.given.push(error);
    }
  });
  const lent = borrowed.filter((value) => !branchesOf(value).some((each) => failedWith.has(each)));
  return { ...errors, given: [...errors.given, ...lent] };
}

/**
 * Whether a `throw` is a mock's, where no stack may show the code that called it: it stands in a mock, the error was
 * made beforehand, or it comes late from a function that can only fail.
 * @param isShared The error is a helper file's, which made it beforehand.
 */
function isMocks(error: Node, statement: ThrowStatement, scope: Scope, isShared: boolean): boolean {
  const thrower = functionOf(scope);
  if (!thrower || isTest(thrower)) return false;
  const isPassedOn = receiverOf(error, scope) !== undefined;
  if (!isPassedOn && scope.some((each) => each.type === 'CallExpression' && MOCKS.test(nameOf(each.callee))))
    return true;
  const [{ async, body }, [call]] = [thrower.node, thrower.scope];
  if (call?.type === 'CallExpression' && propertyOf(call.callee) === 'then') return false;
  const kept = keptIn(error, scope);
  if (isShared || (kept && !kept.scope.includes(thrower.node))) return true;
  const isLast = body.type === 'BlockStatement' && body.body.at(-1) === statement;
  return async === true && isLast && !isPassedOn && resultsOf(thrower).length === 0;
}
