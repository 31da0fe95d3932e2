import { VISITOR_KEYS, type CallExpression, type Comment, type Node } from '@babel/types';
import { parseScript } from './parse-script.js';
import { kindOf, namesOf, NO_TEST } from './test-calls.js';

/** A test or a describe in a source file, or a loop around some. */
export interface Site {
  readonly kind: 'test' | 'describe' | 'loop';
  readonly firstLine: number;
  readonly lastLine: number;
  /** Absent when it is worked out at run time. */
  readonly title?: string;
  readonly parent?: Site;
  readonly comments: Comment[];
}

const UNWRITTEN = /\b(?:TODO|FIXME)\b/;
const COMMENTED_OUT = /^[\s*]*[fx]?(?:it|test|describe)(?:\.\w+)*\s*\(/m;

/** The tests and describes of a file with the comments on each, or nothing when the file cannot be parsed. */
export function sitesIn(source: string, path: string): { sites: Site[]; comments: Comment[] } | undefined {
  const file = parseScript(source, path);
  if (!file) return undefined;
  const sites: Site[] = [];
  const visit = (node: Node, parent?: Site) => {
    const call = callOf(node);
    const kind = call ? kindOf(call) : undefined;
    const isLoop = node.type.startsWith('For') || (call && namesOf(call.callee).at(-1) === 'forEach');
    if (!kind && !isLoop) return childrenOf(node).forEach((child) => visit(child, parent));
    const [firstLine, lastLine] = [node.loc?.start.line ?? 0, node.loc?.end.line ?? 0];
    const beside = (node.trailingComments ?? []).filter(({ loc }) => loc?.start.line === lastLine);
    const inside =
      kind === 'test' ? commentsWithin(node) : kind === 'describe' && call ? openingComments(call) : [];
    const comments = [...commentsAbove(node, source), ...inside, ...beside];
    const site: Site = {
      kind: kind ?? 'loop',
      firstLine,
      lastLine,
      title: kind && call && titleOf(call),
      parent,
      comments,
    };
    sites.push(site);
    if (kind !== 'test') childrenOf(call ?? node).forEach((child) => visit(child, site));
  };
  visit(file.program);
  return { sites, comments: file.comments ?? [] };
}

function callOf(node: Node): CallExpression | undefined {
  if (node.type === 'ExpressionStatement') return callOf(node.expression);
  if (node.type === 'AwaitExpression') return callOf(node.argument);
  return node.type === 'CallExpression' ? node : undefined;
}

function titleOf({ callee, arguments: [title] }: CallExpression): string | undefined {
  if (namesOf(callee).some((name) => /^(?:each|for|prop)$/.test(name))) return undefined;
  if (title?.type === 'StringLiteral') return title.value;
  return title?.type === 'TemplateLiteral' && title.expressions.length === 0
    ? (title.quasis[0]?.value.cooked ?? undefined)
    : undefined;
}

/** A comment that ends a line of code belongs to that line, and one over a commented-out or unwritten test to that test. */
function commentsAbove({ leadingComments, loc }: Node, source: string): Comment[] {
  const own = (leadingComments ?? []).filter((comment) => {
    const start = comment.start ?? 0;
    const before = source.slice(start - (comment.loc?.start.column ?? 0), start);
    return before.trim() === '' || comment.loc?.end.line === loc?.start.line;
  });
  const endsEarlierPart = ({ value, loc: place }: Comment, at: number) =>
    COMMENTED_OUT.test(value) ||
    (UNWRITTEN.test(value) && ((own[at + 1]?.loc ?? loc)?.start.line ?? 0) > (place?.end.line ?? 0) + 1);
  return own.slice(own.findLastIndex(endsEarlierPart) + 1);
}

/** What a describe's body opens with, unless that stands over its first test. */
function openingComments(call: CallExpression): Comment[] {
  const callback = call.arguments.at(-1);
  const body = callback && 'body' in callback ? (callback.body as Node) : undefined;
  const [first] = body?.type === 'BlockStatement' ? body.body : [];
  const comments = first?.leadingComments ?? [];
  const firstCall = first && callOf(first);
  const isSetUp =
    first?.type === 'VariableDeclaration' ||
    (firstCall && NO_TEST.test(namesOf(firstCall.callee).at(-1) ?? ''));
  if (comments.some(({ value }) => COMMENTED_OUT.test(value))) return [];
  return comments.filter(({ loc }) => isSetUp || loc?.start.line === body?.loc?.start.line);
}

function commentsWithin(node: Node): Comment[] {
  const below = (each: Node): Comment[] =>
    childrenOf(each).flatMap((child) => [
      ...(child.leadingComments ?? []),
      ...(child.innerComments ?? []),
      ...below(child),
      ...(child.trailingComments ?? []),
    ]);
  return [...new Set(below(node))];
}

function childrenOf(node: Node): Node[] {
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  return (VISITOR_KEYS[node.type] ?? [])
    .flatMap((key) => fields[key] ?? [])
    .filter((child) => child !== null);
}
