import { posix } from 'node:path';
import { parse, parseExpression } from '@babel/parser';
import type { Node } from '@babel/types';
import type { Snapshot } from './history.js';

const MAX_FILES = 20;
const RELATIVE_PATH = /['"`](\.{1,2}\/[^'"`\n]+)['"`]/g;

/**
 * What a JSON or JavaScript config exports, when it is plain data: literals, constants, spreads and relative
 * imports. Nothing otherwise. The guard never runs a config, since an old one could not be run at all.
 */
export function staticValue(snapshot: Snapshot, path: string): unknown {
  try {
    return exported(snapshot, path, 0);
  } catch {
    return undefined;
  }
}

/** The fields of a value, or none when it is no object. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

/** A setting that takes one value or several. */
export function listOf(value: unknown): unknown[] {
  return [value ?? []].flat();
}

/** A config's text, and that of the files that it names. */
export function configSources(snapshot: Snapshot, path: string): string[] {
  const paths = new Set([path]);
  const texts = [];
  for (const each of paths) {
    const text = snapshot.read(each) ?? '';
    texts.push(text.replaceAll('\r\n', '\n'));
    for (const [, specifier = ''] of paths.size < MAX_FILES ? text.matchAll(RELATIVE_PATH) : [])
      paths.add(locate(snapshot, each, specifier));
  }
  return texts;
}

function locate(snapshot: Snapshot, importer: string, specifier: string): string {
  const path = posix.join(posix.dirname(importer), specifier);
  return [path, `${path}.js`, `${path}.json`].find((each) => snapshot.read(each) !== undefined) ?? path;
}

function exported(snapshot: Snapshot, path: string, depth: number): unknown {
  const text = snapshot.read(path);
  if (text === undefined || depth > MAX_FILES) return notData();
  // Read as JavaScript, since Nx allows comments and trailing commas in JSON.
  if (path.endsWith('.json')) return evaluate(parseExpression(text), new Map(), notData);
  const names = new Map<string, unknown>();
  const load = (specifier: unknown) =>
    typeof specifier === 'string' && specifier.startsWith('.')
      ? exported(snapshot, locate(snapshot, path, specifier), depth + 1)
      : notData();
  const value = (node: Node | null | undefined) => evaluate(node, names, load);
  let result: unknown;
  for (const node of parse(text, { sourceType: 'unambiguous' }).program.body) {
    if (node.type === 'ImportDeclaration') {
      const [name, ...others] = node.specifiers;
      if (name?.type !== 'ImportDefaultSpecifier' || others.length > 0) notData();
      names.set(name.local.name, load(node.source.value));
    } else if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations)
        names.set(id.type === 'Identifier' ? id.name : notData(), value(init));
    } else if (node.type === 'ExportDefaultDeclaration') {
      result = value(node.declaration);
    } else if (node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression') {
      const { left, right, operator } = node.expression;
      result =
        text.slice(left.start ?? 0, left.end ?? 0) + operator === 'module.exports='
          ? value(right)
          : notData();
    } else notData();
  }
  return result;
}

function evaluate(
  node: Node | null | undefined,
  names: ReadonlyMap<string, unknown>,
  load: (specifier: unknown) => unknown,
): unknown {
  const value = (child: Node | null | undefined) => evaluate(child, names, load);
  switch (node?.type) {
    case 'StringLiteral':
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return node.value;
    case 'UnaryExpression':
      return node.operator === '-' ? -Number(value(node.argument)) : notData();
    case 'NullLiteral':
      return null;
    case 'Identifier':
      return names.has(node.name) ? names.get(node.name) : notData();
    case 'CallExpression':
      return node.callee.type === 'Identifier' && node.callee.name === 'require'
        ? load(value(node.arguments[0]))
        : notData();
    case 'ArrayExpression':
      return node.elements.flatMap((item) =>
        item?.type === 'SpreadElement' ? value(item.argument) : [value(item)],
      );
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.flatMap((property): [string, unknown][] => {
          if (property.type === 'SpreadElement') return Object.entries(value(property.argument) as object);
          if (property.type !== 'ObjectProperty' || property.computed) return notData();
          const key = property.key.type === 'Identifier' ? property.key.name : String(value(property.key));
          return [[key, value(property.value)]];
        }),
      );
    default:
      return notData();
  }
}

function notData(): never {
  throw new Error('The config is no plain data');
}
