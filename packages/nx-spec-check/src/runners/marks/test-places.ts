import { isFunction, type Node } from '@babel/types';
import { kindOf, namesOf } from '../../trace/test-calls.js';
import { functionOf, type Placed, type Scope } from './scope.js';

const HOOK = /^(?:before|after)(?:Each|All)?$/;

/** Whether a function is the body of a test. */
export function isTest({ scope: [call] }: Placed): boolean {
  return call?.type === 'CallExpression' && kindOf(call) === 'test';
}

/** The body of the test in which a place lies. */
export function testAround(scope: Scope): Node | undefined {
  return scope.find((node, at) => isFunction(node) && isTest({ node, scope: scope.slice(at + 1) }));
}

/** Whether the code at a place runs in a hook, or as the tests are declared. */
export function isSetUp(scope: Scope): boolean {
  if (testAround(scope)) return false;
  const [call] = functionOf(scope)?.scope ?? [];
  if (!call || (call.type === 'CallExpression' && kindOf(call) === 'describe')) return true;
  return scope.some(
    (node) => node.type === 'CallExpression' && namesOf(node.callee).some((name) => HOOK.test(name)),
  );
}
