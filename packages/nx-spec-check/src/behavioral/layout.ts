import { hash } from 'node:crypto';
import { isFunction, isReferenced, isTSType, traverse, traverseFast, type Node } from '@babel/types';
import type { Position } from '../report/model.js';
import { parseScript } from '../trace/parse-script.js';
import { shortDigest } from './short-digest.js';

export interface Span {
  readonly start: Position;
  readonly end: Position;
}

/** The body of a function that lies in no other. */
export interface Body extends Span {
  /** Of its text, and of which body it is. */
  readonly digest: string;
  /** Its number, which the bodies of other files are unlikely to have. */
  readonly slot: number;
  /** The top-level statement that holds it. */
  readonly statement: Span;
  /** It has no mutant at its entry, so nothing tells when it runs. */
  readonly unseen?: boolean;
}

/** A script, cut into the code that acts only when it is called, and the rest. */
export interface Layout {
  /** A digest of the rest. */
  readonly outline: string;
  /** In source order. */
  readonly bodies: readonly Body[];
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** A compiler lifts these out of a function, or applies them to the whole file. */
const HOISTED = /\bimport\.meta\.glob|\b(?:vi|jest)\s*\.|@jsx/;

/**
 * Gives nothing for a file that cannot be cut up for certain.
 * @param context What counts as a part of its outline.
 */
export function layoutOf(source: string, path: string, context = ''): Layout | undefined {
  const tree = SCRIPT.test(path) ? parseScript(source, path) : undefined;
  if (!tree || tree.errors.length > 0) return undefined;
  const textOf = ({ start, end }: Node) => source.slice(start ?? 0, end ?? 0);
  const found = tree.program.body
    .flatMap((statement) => outermostBodies(statement).map((body) => ({ body, statement })))
    .filter(({ body }) => !HOISTED.test(textOf(body)))
    .sort((a, b) => (a.body.start ?? 0) - (b.body.start ?? 0));
  const rest = [...found, undefined].map((next, at) =>
    source.slice(found[at - 1]?.body.end ?? 0, next?.body.start ?? undefined),
  );
  const firstSlot = hash('sha1', path, 'buffer').readUInt16BE();
  return {
    outline: shortDigest([rest, importsInUse(tree.program), context]),
    bodies: found.map(({ body, statement }, at) => ({
      ...spanOf(body),
      digest: shortDigest([at, textOf(body)]),
      slot: firstSlot + at,
      statement: spanOf(statement),
    })),
  };
}

function outermostBodies(statement: Node): Node[] {
  const bodies: Node[] = [];
  traverseFast(statement, (node) => {
    if (!isFunction(node)) return undefined;
    bodies.push(node.body);
    return traverseFast.skip;
  });
  return bodies;
}

/** TypeScript drops an import that serves for no value, so a body can decide whether a module loads. */
function importsInUse(program: Node): string[] {
  const imported = new Set<string>();
  const referenced = new Set<string>();
  traverse(program, (node, ancestors) => {
    if (node.type !== 'Identifier' && node.type !== 'JSXIdentifier') return;
    const [parent = program, grandparent] = [ancestors.at(-1)?.node, ancestors.at(-2)?.node];
    if (/^(?:Import\w*Specifier|TSImportEqualsDeclaration)$/.test(parent.type)) imported.add(node.name);
    else if (isReferenced(node, parent, grandparent) && !ancestors.some((each) => isTSType(each.node)))
      referenced.add(node.name);
  });
  return [...imported].filter((name) => referenced.has(name));
}

function spanOf({ loc }: Node): Span {
  const position = ({ line = 0, column = 0 }: Partial<Position> = {}) => ({ line, column: column + 1 });
  return { start: position(loc?.start), end: position(loc?.end) };
}
