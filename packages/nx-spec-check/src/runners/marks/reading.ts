import type { Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import type { Assertion } from './assertion.js';
import { clausesOf, derivationOf, type Derivation } from './derivation.js';
import { isBound, type Placed, type Scope } from './scope.js';
import { nameOf, propertyOf, withoutTypes } from './syntax.js';
import { isSetUp } from './test-places.js';
import { possibleValuesOf } from './values.js';

/** That one of these found something is a check of content. */
const SEARCHES = /^(?:find|findLast|match)$/;
const PATTERN_NAME = /regexp?$|pattern$|(?:^|[._])re$/i;

/** How closely an assertion holds what it gets, and the values that this was made from. */
export interface Reading {
  readonly grip: WrittenGrip;
  readonly behind: readonly Derivation[];
}

type PlacedDerivation = Derivation & { readonly scope: Scope };

/** Reads an assertion through the variables of its file. */
export function readingOf({ actual, grip: written }: Assertion, scope: Scope): Reading {
  const grip = isFound(actual, scope) ? 'part' : written;
  const values = possibleValuesOf(actual, scope).map(({ node, scope: around }) =>
    clausesOf(node).map((clause) => originOf({ node: clause, scope: around })),
  );
  // The variable may as well hold a value as it came.
  if (!values.every((clauses) => clauses.some(Boolean))) return { grip, behind: [] };
  const origins = values.flat();
  const derivations = origins.filter((each) => each !== undefined);
  const isShadow = origins.every((each) => each && each.grip !== 'part');
  const behind = derivations.map((each) =>
    isFound(each.subject, each.scope) ? { ...each, grip: 'part' as const } : each,
  );
  // No value is recorded outside a test's body, so there the shadow has to stand for it.
  const unrecorded = isSetUp(scope) ? undefined : behind.find((each) => isSetUp(each.scope));
  return { grip: isShadow ? (unrecorded?.grip ?? 'shadow') : grip, behind };
}

/** @param seen The expressions on the way here, as a variable may be made from itself. */
function originOf({ node, scope }: Placed, seen: readonly Node[] = []): PlacedDerivation | undefined {
  const derivation = seen.includes(node) ? undefined : derivationOf(node);
  if (!derivation) return undefined;
  const subject = withoutTypes(derivation.subject);
  if (subject.type !== 'Identifier') return { ...derivation, scope };
  // `typeof window` must not become a read of a name that may not exist.
  if (!isBound(subject.name, scope)) return undefined;
  const [value, other] = possibleValuesOf(subject, scope);
  const earlier = value && !other ? originOf(value, [...seen, node]) : undefined;
  return earlier && earlier.grip !== 'part' ? earlier : { ...derivation, scope };
}

function isFound(value: Node, scope: Scope): boolean {
  return possibleValuesOf(value, scope).every((each) =>
    clausesOf(each.node).some((clause) => isSearch(withoutTypes(clause), each.scope)),
  );
}

function isSearch(call: Node, scope: Scope): boolean {
  if (call.type !== 'CallExpression' && call.type !== 'OptionalCallExpression') return false;
  const { callee } = call;
  if (propertyOf(callee) === 'exec' && callee.type === 'MemberExpression')
    return isPattern(callee.object, scope);
  return SEARCHES.test(propertyOf(callee));
}

/** Commands and queries have an `exec` too. */
function isPattern(object: Node, scope: Scope): boolean {
  const isWritten = ({ node }: Placed) =>
    node.type === 'RegExpLiteral' || (node.type === 'NewExpression' && nameOf(node.callee) === 'RegExp');
  const name = nameOf(object);
  return (
    /^[A-Z][A-Z\d_]+$/.test(name) ||
    PATTERN_NAME.test(name) ||
    possibleValuesOf(object, scope).every(isWritten)
  );
}
