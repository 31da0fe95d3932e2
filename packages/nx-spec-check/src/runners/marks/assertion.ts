import type { Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import { isAny, looseFieldsOf } from './loose-fields.js';
import { gripOfClass, holds, isNothing, nameOf, propertyOf } from './syntax.js';

const EXPECT = /(?:^|\.)expect(?:\.soft|\.poll)?$/;
const EQUALS = /^(?:toBe|toEqual|toStrictEqual)$/;
const MATCHERS: readonly (readonly [RegExp, WrittenGrip])[] = [
  [/^(?:toBeDefined|toBeTypeOf|not\.toBeUndefined|not\.toBeNull)$/, 'presence'],
  [/^(?:toBeTruthy|not\.toBeFalsy)$/, 'truth'],
  [/^(?:toHaveLength|to(?:HaveBeen|Be)Called(?:Times|Once)?)$/, 'size'],
];

export interface Assertion {
  /** The argument of `expect`. */
  readonly actual: Node;
  readonly grip: WrittenGrip;
  /** The paths of the only fields that it looks at. */
  readonly fields?: readonly string[];
  /** It is `rejects.toThrow`. */
  readonly throwsLater?: boolean;
}

/** Reads a call such as `expect(actual).not.toBe(expected)`. */
export function assertionOf(call: Node): Assertion | undefined {
  if (call.type !== 'CallExpression') return undefined;
  const names: string[] = [];
  let link: Node = call.callee;
  for (; link.type === 'MemberExpression'; link = link.object) names.push(propertyOf(link));
  const [matcher] = names;
  if (!matcher || link.type !== 'CallExpression' || !EXPECT.test(nameOf(link.callee))) return undefined;
  const [actual] = link.arguments;
  if (!actual || actual.type === 'SpreadElement') return undefined;
  const negated = names.includes('not');
  const fields = negated ? undefined : looseFieldsOf(matcher, call.arguments);
  if (fields) return { actual, grip: 'presence', fields };
  const throwsLater = names.includes('rejects') && /^toThrow(?:Error)?$/.test(matcher);
  return { actual, grip: gripOf(matcher, negated, call.arguments[0]), throwsLater };
}

function gripOf(matcher: string, negated: boolean, expected: Node | undefined): WrittenGrip {
  if (EQUALS.test(matcher) && expected) {
    if (negated) return isNothing(expected) ? 'presence' : 'part';
    if (isAny(expected)) return 'presence';
    return hasCall(expected) ? 'part' : 'exact';
  }
  if (matcher === 'toBeTypeOf' && expected?.type === 'StringLiteral' && expected.value === 'undefined')
    return 'part';
  if (matcher === 'toBeInstanceOf' && !negated) return gripOfClass(expected);
  return MATCHERS.find(([pattern]) => pattern.test(negated ? `not.${matcher}` : matcher))?.[1] ?? 'part';
}

/** A call may give a loose matcher, or run the code under test a second time. */
function hasCall(expected: Node): boolean {
  return holds(expected, ({ type }) => type.endsWith('CallExpression'));
}
