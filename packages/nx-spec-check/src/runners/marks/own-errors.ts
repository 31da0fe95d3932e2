import { isFunction, traverse, type CallExpression, type Node, type ThrowStatement } from '@babel/types';
import { doneOwnerOf, isOnlyEnd, quotesFailure } from './done.js';
import {
  branchesOf,
  isShared,
  keptIn,
  makesError,
  mayMakeError,
  originsOf,
  type Borrowed,
} from './made-errors.js';
import type { Purpose } from './names.js';
import { functionOf, receiverOf, resultsOf, scopeOf, type Placed, type Scope } from './scope.js';
import { nameOf, propertyOf } from './syntax.js';
import { isTest } from './test-places.js';
import { alarmOf, isTimeLimit } from './time-limit.js';
import { valueOf } from './values.js';

/** These have a mock fail with their argument. */
const FAILS_WITH = /^(?:mockRejectedValue(?:Once)?|rejects|throws|then(?:Reject|Throw))$/;
/** These make a mock of their argument. */
const MOCKS = /^(?:(?:vi|jest|mock)\.fn|.*\.(?:mockImplementation(?:Once)?|callsFake))$/;
/** These fail with their argument as the message. */
const FAILS = /^(?:(?:assert|expect|should|done)\.)?fail$/;

/** An error at a place that is to fail with it, one that may pass a failure on (`quoting`), or the message for a `fail`. */
type Use = readonly [
  error: Node,
  purpose: Exclude<Purpose, 'borrowed' | 'lent' | 'late'> | 'quoting' | 'message',
];

/** The errors in a file whose purpose is plain. One that the file has caught or been handed may be a crash. */
export function errorsOf(program: Node, borrowed: Borrowed): Map<Node, Purpose> {
  const alarms = new Set<Node | undefined>();
  const places: [Scope, Use[]][] = [];
  const errors = new Map<Node, Purpose>();
  traverse(program, (node, ancestors) => {
    if (node.type !== 'ThrowStatement' && node.type !== 'CallExpression') return;
    const scope = scopeOf(ancestors);
    if (node.type === 'CallExpression') {
      alarms.add(alarmOf(node, scope));
      for (const done of lentBy(node, scope, borrowed)) errors.set(done, 'lent');
    }
    const uses =
      node.type === 'CallExpression' ? usesIn(node, scope, borrowed) : thrownBy(node, scope, borrowed);
    if (uses.length > 0) places.push([[node, ...scope], uses]);
  });

  for (const [scope, uses] of places) {
    const isLate = uses.length === 1 && isTimeLimit(scope, alarms);
    for (const [error, use] of uses) {
      if (use === 'quoting' || use === 'message') {
        if (isLate && !isOnlyEnd(scope)) errors.set(error, 'late');
        continue;
      }
      const purpose = use === 'given' ? use : ownPurposeOf(error, use, scope, borrowed);
      if (!purpose) continue;
      // `done(verify(sum))` gets no error where the test passes.
      const keepsPurpose = !isLate || purpose === 'given' || (purpose === 'borrowed' && isOnlyEnd(scope));
      errors.set(error, keepsPurpose ? purpose : 'late');
    }
  }
  return errors;
}

function ownPurposeOf(error: Node, use: Purpose, scope: Scope, borrowed: Borrowed): Purpose | undefined {
  const foreign = originsOf(error, scope).filter((origin) => !makesError(origin.node));
  if (foreign.length === 0) return use;
  const mayBeOwn = (origin: Placed) =>
    isShared(origin.node, origin.scope, borrowed) || mayMakeError(origin.node, origin.scope, borrowed);
  if (!foreign.every(mayBeOwn)) return undefined;
  return use === 'handed' ? use : 'borrowed';
}

/** The test's `done`, where a call hands it to a helper. The product could hand it on to a mock. */
function lentBy({ callee, arguments: args }: CallExpression, scope: Scope, borrowed: Borrowed): Node[] {
  const lent = args.filter((each) => doneOwnerOf(each, scope));
  return lent.length > 0 && (isShared(callee, scope, borrowed) || isFunction(valueOf(callee, scope)?.node))
    ? lent
    : [];
}

function thrownBy(statement: ThrowStatement, scope: Scope, borrowed: Borrowed): Use[] {
  return branchesOf(statement.argument).map((error) => [
    error,
    isMocks(error, statement, scope, borrowed) ? 'given' : 'thrown',
  ]);
}

function usesIn({ callee, arguments: [first] }: CallExpression, scope: Scope, borrowed: Borrowed): Use[] {
  if (!first || first.type === 'SpreadElement') return [];
  const [owner, name] = [doneOwnerOf(callee, scope), propertyOf(callee) || nameOf(callee)];
  return branchesOf(first).flatMap((error): Use[] => {
    if (owner || nameOf(callee) === 'done') {
      const receiver = receiverOf(callee, scope)?.node;
      const inner = receiver ? scope.slice(0, scope.indexOf(receiver)) : scope;
      if (!quotesFailure(error, inner)) return [[error, owner ? 'done' : 'handed']];
      return error === first && /^(?:New|Call)Expression$/.test(error.type) ? [[error, 'quoting']] : [];
    }
    if (FAILS.test(nameOf(callee))) return [[error, 'message']];
    // Any other error for `reject` may be a check's that was caught.
    const isRejection =
      name === 'reject' &&
      (error.type === 'CallExpression' || keptIn(error, scope) || isShared(error, scope, borrowed));
    return isRejection || (FAILS_WITH.test(name) && !isFunction(error)) ? [[error, 'given']] : [];
  });
}

/**
 * Whether a `throw` is a mock's, where no stack may show the code that called it: it stands in a mock, the error was
 * made beforehand, or it comes late from a function that can only fail.
 */
function isMocks(error: Node, statement: ThrowStatement, scope: Scope, borrowed: Borrowed): boolean {
  const thrower = functionOf(scope);
  if (!thrower || isTest(thrower)) return false;
  const isPassedOn = receiverOf(error, scope) !== undefined;
  if (!isPassedOn && scope.some((each) => each.type === 'CallExpression' && MOCKS.test(nameOf(each.callee))))
    return true;
  const [{ async, body }, [call]] = [thrower.node, thrower.scope];
  if (call?.type === 'CallExpression' && propertyOf(call.callee) === 'then') return false;
  const kept = keptIn(error, scope);
  if (isShared(error, scope, borrowed) || (kept && !kept.scope.includes(thrower.node))) return true;
  const isLast = body.type === 'BlockStatement' && body.body.at(-1) === statement;
  return async === true && isLast && !isPassedOn && resultsOf(thrower).length === 0;
}
