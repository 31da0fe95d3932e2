import type { Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import type { Assertion } from './assertion.js';
import { clausesOf, derivationOf, type Derivation } from './derivation.js';
import { isBound, type Placed, type Scope } from './scope.js';
import { propertyOf, withoutTypes } from './syntax.js';
import { testAround } from './test-places.js';
import { possibleValuesOf } from './values.js';

/** That one of these found something is a check of content. */
const SEARCHES = /^(?:find|findLast|match)$/;

/** How closely an assertion holds what it gets, and the values that this was made from. */
export interface Reading {
  readonly grip: WrittenGrip;
  readonly behind: readonly Origin[];
}

type Origin = Derivation & { readonly scope: Scope };

/** Reads an assertion through the variables of its file. */
export function readingOf({ actual, grip: written }: Assertion, scope: Scope): Reading {
  const grip = isFound(polled(actual), scope) ? 'part' : written;
  const values = possibleValuesOf(actual, scope).map(({ node, scope: around }) =>
    clausesOf(node).map((clause) => originOf({ node: clause, scope: around })),
  );
  // What a value was made from is nothing to a check of its presence. And a variable may hold one as it came.
  if (grip === 'presence' || !values.every((clauses) => clauses.some(Boolean))) return { grip, behind: [] };
  const origins = values.flat();
  const derivations = origins.filter((each) => each !== undefined);
  const behind = derivations.map((each) =>
    each.asks !== 'type' && isFound(each.subject, each.scope) ? { ...each, grip: 'part' as const } : each,
  );
  const test = testAround(scope);
  if (!test || derivations.every((each) => each.scope.includes(test)))
    return { grip: origins.every((each) => each && each.grip !== 'part') ? 'shadow' : grip, behind };
  // A mark in a hook would record nothing, and one in a shared callback would speak for other tests too.
  const isBare = (each: Derivation) => each.grip === 'presence' && each.asks !== 'absence';
  return { grip: behind.length === origins.length && behind.every(isBare) ? 'presence' : grip, behind: [] };
}

/** @param seen The expressions on the way here, as a variable may be made from itself. */
function originOf({ node, scope }: Placed, seen: readonly Node[] = []): Origin | undefined {
  const derivation = seen.includes(node) ? undefined : derivationOf(node);
  if (!derivation) return undefined;
  const subject = withoutTypes(derivation.subject);
  if (subject.type !== 'Identifier') return { ...derivation, scope };
  // `typeof window` must not become a read of a name that may not exist.
  if (!isBound(subject.name, scope)) return undefined;
  const [value, other] = derivation.grip === 'part' ? possibleValuesOf(subject, scope) : [];
  const earlier = value && !other ? originOf(value, [...seen, node]) : undefined;
  return earlier?.grip === 'presence' ? earlier : { ...derivation, scope };
}

/** `expect.poll` gets a function, which stands for what it returns. */
function polled(actual: Node): Node {
  if (actual.type !== 'ArrowFunctionExpression' && actual.type !== 'FunctionExpression') return actual;
  const [only, more] = actual.body.type === 'BlockStatement' ? actual.body.body : [];
  return only?.type === 'ReturnStatement' && only.argument && !more ? only.argument : actual.body;
}

function isFound(value: Node, scope: Scope): boolean {
  return possibleValuesOf(value, scope).every(({ node }) => clausesOf(node).map(withoutTypes).some(isSearch));
}

function isSearch(call: Node): boolean {
  const isCall = call.type === 'CallExpression' || call.type === 'OptionalCallExpression';
  return isCall && SEARCHES.test(propertyOf(call.callee));
}
