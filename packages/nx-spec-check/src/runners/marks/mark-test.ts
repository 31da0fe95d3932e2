import { getBindingIdentifiers, traverseFast, type Node } from '@babel/types';
import type { WrittenGrip } from '../../behavioral/grip.js';
import { parseScript } from '../../trace/parse-script.js';
import { assertionOf, type Assertion } from './assertion.js';
import { clausesOf, derivationOf } from './derivation.js';
import { EXPECTS, SAW, THREW } from './names.js';
import { propertyOf } from './syntax.js';

/** That one of these found something is a check of content. */
const SEARCHES = /^(?:find|findLast|match|exec)$/;

type Mark = readonly [global: string, grip?: WrittenGrip];

/**
 * Makes a test file tell the probe what `expect` cannot: how closely each assertion holds its value, the value behind
 * `expect(typeof x)` or `expect(x.length)`, and which errors the test threw itself. No line moves.
 */
export function markTest(source: string, path: string): string {
  const program = parseScript(source, path);
  if (!program) return source;
  const assertions: Assertion[] = [];
  const initialisers = new Map<string, Node[]>();
  const declared = new Set<string>();
  const marks = new Map<Node, Mark>();
  traverseFast(program, (node) => {
    if (node.type === 'ThrowStatement') marks.set(node.argument, [THREW]);
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.init)
      initialisers.set(node.id.name, [...(initialisers.get(node.id.name) ?? []), node.init]);
    if (/Declarator|Function|CatchClause|Import\w*Specifier/.test(node.type))
      for (const name in getBindingIdentifiers(node)) declared.add(name);
    const assertion = assertionOf(node);
    if (assertion) assertions.push(assertion);
  });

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
  return withMarks(source, marks, /\.[cm]?tsx?$/.test(path));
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

function withMarks(source: string, marks: ReadonlyMap<Node, Mark>, typed: boolean): string {
  const edits = [...marks].flatMap(([{ start, end }, [global, grip = '']]) => [
    { at: start ?? 0, end: end ?? 0, text: `${callee(global, typed)}("${grip}",(` },
    { at: end ?? 0, end: Infinity, text: '))' },
  ]);
  // From the back, and of two marks that open at one place the inner one first.
  return edits
    .sort((a, b) => b.at - a.at || a.end - b.end)
    .reduce((text, edit) => text.slice(0, edit.at) + edit.text + text.slice(edit.at), source);
}
