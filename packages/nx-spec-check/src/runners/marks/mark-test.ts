import { isStatement, traverse, type Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import { assertionOf, type Assertion } from './assertion.js';
import { clausesOf, derivationOf } from './derivation.js';
import { finalChecksOf } from './final-checks.js';
import type { Borrowed } from './made-errors.js';
import { CHECKS, ERROR, EXPECTS, HELPER, SAW, type Purpose } from './names.js';
import { errorsOf } from './own-errors.js';
import { isBound, scopeOf, type Scope } from './scope.js';
import { propertyOf } from './syntax.js';
import { latestValueOf, valuesOf } from './values.js';
import { signal, through, wrapped, type Wrap } from './wrap.js';

/** That one of these found something is a check of content. */
const SEARCHES = /^(?:find|findLast|match|exec)$/;

type Mark = readonly [global: string, note: WrittenGrip | Purpose];

export interface Script {
  readonly path: string;
  readonly source: string;
  readonly program: Node;
  readonly borrowed: Borrowed;
}

/**
 * Makes a test file tell the probe what `expect` cannot: how closely each assertion holds its value, the value behind
 * `expect(typeof x)` or `expect(x.length)`, which errors the test fails with itself, and when it has only checks left. No
 * line moves.
 */
export function markTest({ path, source, program, borrowed }: Script): string {
  const assertions: [Assertion, Scope][] = [];
  const marks = new Map<Node, Mark>();
  const finalChecks: Node[] = [];
  traverse(program, (node, ancestors) => {
    const assertion = assertionOf(node);
    if (assertion) assertions.push([assertion, scopeOf(ancestors)]);
    const checks = finalChecksOf(node);
    if (checks) finalChecks.push(checks);
  });

  for (const [error, purpose] of errorsOf(program, borrowed)) marks.set(error, [ERROR, purpose]);
  for (const [{ actual, grip }, around] of assertions) {
    const { node: value = actual, scope = around } = latestValueOf(actual, around) ?? {};
    // `typeof window` must not become a read of a name that may not exist.
    const readable = (node: Node) => node.type !== 'Identifier' || isBound(node.name, scope);
    const origins = clausesOf(value);
    const derivations = origins
      .flatMap((origin) => derivationOf(origin) ?? [])
      .filter(({ subject }) => readable(subject));
    for (const each of derivations)
      marks.set(each.subject, [SAW, isSearch(each.subject) ? 'part' : each.grip]);
    const isShadow = derivations.filter((each) => each.grip !== 'part').length === origins.length;
    marks.set(actual, [EXPECTS, isShadow ? 'shadow' : isFound(actual, around) ? 'part' : grip]);
  }
  const onlyChecks = signal(path, CHECKS);
  return wrapped(source, [
    ...[...marks].map(([node, [global, note]]) => through(path, node, global, note)),
    ...finalChecks.map((node): Wrap =>
      isStatement(node) ? [node, `;${onlyChecks};`, ''] : [node, `(${onlyChecks},`, ')'],
    ),
  ]);
}

/** Makes a helper file tell which of its errors it fails with itself. Any other is then taken for a mock's. */
export function markHelper({ path, source, program, borrowed }: Script): string {
  if (!/error|exception|throw|reject|\bnew\b/i.test(source)) return source;
  const wraps = [...errorsOf(program, borrowed)].map(([node, purpose]) =>
    through(path, node, ERROR, purpose),
  );
  return `${wrapped(source, wraps)}\n;${signal(path, HELPER, path)};\n`;
}

/** Whether a value is the result of a search, whichever of its values a variable has by then. */
function isFound(value: Node, scope: Scope): boolean {
  const values = valuesOf(value, scope).map(({ node }) => node);
  return (values.length > 0 ? values : [value]).every((each) => clausesOf(each).some(isSearch));
}

function isSearch(node: Node): boolean {
  return node.type === 'CallExpression' && SEARCHES.test(propertyOf(node.callee));
}
