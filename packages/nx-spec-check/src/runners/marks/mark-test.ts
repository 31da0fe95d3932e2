import { isStatement, traverse, type Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import { assertionOf, type Assertion } from './assertion.js';
import { finalChecksOf } from './final-checks.js';
import type { Borrowed } from './made-errors.js';
import { CHECKS, ERROR, EXPECTS, FIELDS, HELPER, SAW } from './names.js';
import { errorsOf } from './own-errors.js';
import { readingOf } from './reading.js';
import { scopeOf, type Placed, type Scope } from './scope.js';
import { wayTo } from './way.js';
import { signal, through, wrapped, type Wrap } from './wrap.js';

type Mark = readonly [global: string, note: string];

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
  const extras: Wrap[] = [];
  for (const [assertion, scope] of assertions) {
    const { grip, behind } = readingOf(assertion, scope);
    for (const each of behind)
      marks.set(each.subject, [SAW, noteOn({ node: each.subject, scope: each.scope }, each.grip)]);
    const { actual, fields, throwsLater } = assertion;
    marks.set(actual, [EXPECTS, noteOn({ node: actual, scope }, grip)]);
    if (fields) extras.push(through(path, actual, FIELDS, fields.join(' ')));
    // Jest makes that matcher past its table, so the test would have no value on record.
    if (throwsLater) extras.push(through(path, actual, SAW, noteOn({ node: actual, scope }, 'part')));
  }
  const onlyChecks = signal(path, CHECKS);
  return wrapped(source, [
    ...[...marks].map(([node, [global, note]]) => through(path, node, global, note)),
    ...extras,
    ...finalChecks.map((node): Wrap =>
      isStatement(node) ? [node, `;${onlyChecks};`, ''] : [node, `(${onlyChecks},`, ')'],
    ),
  ]);
}

function noteOn(value: Placed, grip: WrittenGrip): string {
  const way = wayTo(value);
  return way ? `${grip} ${way}` : grip;
}

/** Makes a helper file tell which of its errors it fails with itself. Any other is then taken for a mock's. */
export function markHelper({ path, source, program, borrowed }: Script): string {
  if (!/error|exception|throw|reject|\bnew\b/i.test(source)) return source;
  const wraps = [...errorsOf(program, borrowed)].map(([node, purpose]) =>
    through(path, node, ERROR, purpose),
  );
  return `${wrapped(source, wraps)}\n;${signal(path, HELPER, path)};\n`;
}
