import { getBindingIdentifiers, isStatement, traverseFast, type Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import { parseScript } from '../../trace/parse-script.js';
import { assertionOf, type Assertion } from './assertion.js';
import { clausesOf, derivationOf } from './derivation.js';
import { finalChecksOf } from './final-checks.js';
import { CHECKS, DONE, EXPECTS, GAVE, SAW, THREW } from './names.js';
import { errorsOf } from './own-errors.js';
import { propertyOf } from './syntax.js';

/** That one of these found something is a check of content. */
const SEARCHES = /^(?:find|findLast|match|exec)$/;

type Mark = readonly [global: string, grip?: WrittenGrip];
/** The text to put before and after a node. */
type Wrap = readonly [node: Node, before: string, after: string];

/**
 * Makes a test file tell the probe what `expect` cannot: how closely each assertion holds its value, the value behind
 * `expect(typeof x)` or `expect(x.length)`, which errors the test fails with itself, and when it has only checks left. No
 * line moves.
 */
export function markTest(source: string, path: string): string {
  const program = parseScript(source, path);
  if (!program) return source;
  const assertions: Assertion[] = [];
  const initialisers = new Map<string, Node[]>();
  const declared = new Set<string>();
  const marks = new Map<Node, Mark>();
  const finalChecks: Node[] = [];
  traverseFast(program, (node) => {
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.init)
      initialisers.set(node.id.name, [...(initialisers.get(node.id.name) ?? []), node.init]);
    if (/Declarator|Function|CatchClause|Import\w*Specifier/.test(node.type))
      for (const name in getBindingIdentifiers(node)) declared.add(name);
    const assertion = assertionOf(node);
    if (assertion) assertions.push(assertion);
    const checks = finalChecksOf(node);
    if (checks) finalChecks.push(checks);
  });

  const { thrown, done, given } = errorsOf(program, path);
  for (const error of thrown) marks.set(error, [THREW]);
  for (const error of done) marks.set(error, [DONE]);
  for (const error of given) marks.set(error, [GAVE]);
  // `typeof window` must not become a read of a name that may not exist.
  const readable = (node: Node) => node.type !== 'Identifier' || declared.has(node.name);
  for (const { actual, grip } of assertions) {
    const origins = ((actual.type === 'Identifier' && initialisers.get(actual.name)) || [actual]).flatMap(
      clausesOf,
    );
    const derivations = origins
      .flatMap((origin) => derivationOf(origin) ?? [])
      .filter(({ subject }) => readable(subject));
    for (const each of derivations)
      marks.set(each.subject, [SAW, isSearch(each.subject) ? 'part' : each.grip]);
    const isShadow = derivations.filter((each) => each.grip !== 'part').length === origins.length;
    marks.set(actual, [EXPECTS, isShadow ? 'shadow' : origins.some(isSearch) ? 'part' : grip]);
  }
  const typed = /\.[cm]?tsx?$/.test(path);
  const signal = `${typed ? '(globalThis as any)' : 'globalThis'}.${CHECKS}?.()`;
  return wrapped(source, [
    ...[...marks].map(([node, [global, grip = '']]): Wrap => [
      node,
      `${callee(global, typed)}("${grip}",(`,
      '))',
    ]),
    ...finalChecks.map((node): Wrap =>
      isStatement(node) ? [node, `;${signal};`, ''] : [node, `(${signal},`, ')'],
    ),
  ]);
}

function isSearch(node: Node): boolean {
  return node.type === 'CallExpression' && SEARCHES.test(propertyOf(node.callee));
}

/** A checker may compile the tests too, so in TypeScript a mark keeps the type of its value. */
function callee(global: string, typed: boolean): string {
  return typed
    ? `(((globalThis as any).${global}||((_:any,v:any)=>v)) as <T>(grip:string,value:T)=>T)`
    : `(globalThis.${global}||((_,v)=>v))`;
}

function wrapped(source: string, wraps: readonly Wrap[]): string {
  const edits = wraps.flatMap(([{ start, end }, before, after]) => [
    { at: start ?? 0, end: end ?? 0, text: before },
    { at: end ?? 0, end: Infinity, text: after },
  ]);
  // Of the edits at one place, those that close come first, and then the outer ones of those that open.
  edits.sort((a, b) => b.at - a.at || a.end - b.end).reverse();
  const parts = edits.map(({ at, text }, index) => source.slice(edits[index - 1]?.at ?? 0, at) + text);
  return parts.join('') + source.slice(edits.at(-1)?.at ?? 0);
}
