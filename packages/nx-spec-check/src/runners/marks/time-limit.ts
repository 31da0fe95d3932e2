import { isFunction, type CallExpression, type Node } from '@babel/types';
import { functionOf, resultsOf, valueOf, type Scope } from './scope.js';
import { nameOf, propertyOf } from './syntax.js';

const TIMER = /^(?:(?:window|global|globalThis|self)\.)?setTimeout$/;
const SLEEP = /(?:^|\.)(?:sleep|delay|wait|pause|setTimeout)$/;
/** Code in these runs whatever the product did. */
const PLAIN = /^(?:(?:Block|Expression|Return|Throw)Statement|(?:Call|Sequence|TSAs|Unary)Expression)$/;

/** The function that a call runs once some time has passed. */
export function alarmOf({ callee, arguments: [callback] }: CallExpression, scope: Scope): Node | undefined {
  const promise =
    callee.type === 'MemberExpression' && propertyOf(callee) === 'then' ? callee.object : undefined;
  const waits =
    promise?.type === 'CallExpression' ? SLEEP.test(nameOf(promise.callee)) : TIMER.test(nameOf(callee));
  if (!waits || !callback) return undefined;
  return isFunction(callback) ? callback : valueOf(callback, scope)?.node;
}

/** Whether a failure at this place comes with the time alone, as in `setTimeout(() => done(new Error('late')))`. */
export function isTimeLimit(scope: Scope, alarms: ReadonlySet<Node | undefined>): boolean {
  const alarm = functionOf(scope);
  if (!alarm || !alarms.has(alarm.node)) return false;
  const path = scope.slice(0, scope.indexOf(alarm.node));
  return (
    path.every((each) => PLAIN.test(each.type)) && resultsOf(alarm).every(({ node }) => path.includes(node))
  );
}
