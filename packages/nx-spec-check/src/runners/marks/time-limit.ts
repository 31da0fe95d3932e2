import { isFunction, type CallExpression, type Node } from '@babel/types';
import { functionOf, receiverOf, resultsOf, type Scope } from './scope.js';
import { holds, isNewPromise, nameOf, propertyOf } from './syntax.js';
import { valueOf } from './values.js';

const TIMER = /^(?:(?:window|global|globalThis|self)\.)?setTimeout$/;
const SLEEP = /^(?:delay|wait|pause)$|(?:^|\.)(?:sleep|setTimeout)$/;
/** Code in these runs whatever the product did. */
const PLAIN = /^(?:(?:Block|Expression|Return|Throw)Statement|(?:Call|Sequence|TSAs|Unary)Expression)$/;

/** The function that a call runs once some time has passed. */
export function alarmOf(
  { callee, arguments: [callback, second] }: CallExpression,
  scope: Scope,
): Node | undefined {
  const promise =
    callee.type === 'MemberExpression' && propertyOf(callee) === 'then' ? callee.object : undefined;
  const waits =
    promise?.type === 'CallExpression'
      ? !second && SLEEP.test(nameOf(promise.callee))
      : TIMER.test(nameOf(callee));
  if (!waits || !callback) return undefined;
  return isFunction(callback) ? callback : valueOf(callback, scope)?.node;
}

/** Whether a failure at this place comes with the time alone, as in `setTimeout(() => done(new Error('late')))`. */
export function isTimeLimit(scope: Scope, alarms: ReadonlySet<Node | undefined>): boolean {
  const alarm = functionOf(scope);
  if (!alarm || !alarms.has(alarm.node)) return false;
  const path = scope.slice(0, scope.indexOf(alarm.node));
  const isEarlier = (node: Node) => !path.includes(node) && (node.start ?? 0) < (scope[0]?.start ?? 0);
  return (
    path.every((each) => PLAIN.test(each.type)) &&
    resultsOf(alarm).every(({ node }) => path.includes(node)) &&
    !holds(alarm.node, (node) => isEarlier(node) && passes(node, scope))
  );
}

/** Whether a call lets the test pass ahead of the failure at this place: a `resolve(…)`, or its `done()`. */
function passes(call: Node, scope: Scope): boolean {
  if (call.type !== 'CallExpression') return false;
  const [[failure], name] = [scope, nameOf(call.callee)];
  if (failure?.type === 'CallExpression' && nameOf(failure.callee) === name)
    return call.arguments.length === 0;
  const { node: executor, scope: [promise] = [] } = receiverOf(call.callee, scope) ?? {};
  return isNewPromise(promise) && isFunction(executor) && nameOf(executor.params[0]) === name;
}
