import { isFunction, type Node } from '@babel/types';
import { kindOf } from '../../trace/test-calls.js';
import type { Placed, Scope } from './scope.js';

/** Whether a function is the body of a test. */
export function isTest({ scope: [call] }: Placed): boolean {
  return call?.type === 'CallExpression' && kindOf(call) === 'test';
}

/** The body of the test in which a place lies. */
export function testAround(scope: Scope): Node | undefined {
  return scope.find((node, at) => isFunction(node) && isTest({ node, scope: scope.slice(at + 1) }));
}
