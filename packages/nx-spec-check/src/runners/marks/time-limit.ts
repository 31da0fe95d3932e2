import { isFunction, type CallExpression, type Node } from '@babel/types';
import { functionOf, receiverOf, resultsOf, valueOf, type Scope } from './scope.js';
import { holds, nameOf, propertyOf } from './syntax.js';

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
  // As in `if (ok) resolve();`
  const maySettle = (node: Node) =>
    node.type === 'CallExpression' && !path.includes(node) && receiverOf(node.callee, scope) !== undefined;
  return (
    path.every((each) => PLAIN.test(each.type)) &&
    resultsOf(alarm).every(({ node }) => path.includes(node)) &&
    !holds(alarm.node, (node) => (node.start ?? 0) < (scope[0]?.start ?? 0) && maySettle(node))
  );
}
