import type { Identifier, Node } from '@babel/types';
import { ownerOf, type Placed } from './scope.js';
import { withoutTypes } from './syntax.js';
import { possibleValuesOf } from './values.js';

/** How many variables a way is followed through. One may be made from itself. */
const MAX_HOPS = 8;

/**
 * The way from a variable to a value, such as `a@40.b.0` for `a?.b![0]`. The number tells the values of one name
 * apart. A key that is not written out is a `?`. A step ends in `=` and a number where a variable keeps it.
 */
export function wayTo({ node, scope }: Placed, hops = 0): string | undefined {
  const bare = withoutTypes(node);
  switch (bare.type) {
    case 'Identifier':
      return wayOfName({ node: bare, scope }, hops);
    case 'AwaitExpression':
      return wayTo({ node: bare.argument, scope }, hops);
    case 'MemberExpression':
    case 'OptionalMemberExpression': {
      const start = wayTo({ node: bare.object, scope }, hops);
      const key = keyOf(bare.property, bare.computed);
      return start && `${start}.${key === 'lastCall' && /\.mock[=\d]*$/.test(start) ? 'calls.?' : key}`;
    }
    default:
      return undefined;
  }
}

function wayOfName({ node, scope }: Placed<Identifier>, hops: number): string {
  const values = possibleValuesOf(node, scope).filter((each) => each.node !== node);
  const [value, other] = values;
  const origin = value?.node ?? ownerOf(node.name, scope)[0];
  const own = `${node.name}@${origin?.start ?? ''}`;
  if (other) return `${own}+${values.length}`;
  if (!value || hops === MAX_HOPS) return own;
  const follow = (from: Node) => wayTo({ node: from, scope: value.scope }, hops + 1);
  const kept = (way: string | undefined) => (way ? `${way}=${value.node.start}` : own);
  if (value.node.type !== 'VariableDeclarator') return kept(follow(value.node));
  const { id, init, start } = value.node;
  const keys = keysTo(node.name, id);
  return keys && init ? kept([follow(init) ?? `@${start}`, ...keys].join('.')) : own;
}

/** The keys by which a pattern comes to a name. There are none for a rest. */
function keysTo(name: string, pattern: Node | null): string[] | undefined {
  if (pattern?.type === 'Identifier') return pattern.name === name ? [] : undefined;
  if (pattern?.type === 'AssignmentPattern') return keysTo(name, pattern.left);
  for (const [key, part] of partsOf(pattern)) {
    const rest = keysTo(name, part);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

function partsOf(pattern: Node | null): (readonly [key: string, part: Node | null])[] {
  if (pattern?.type === 'ArrayPattern') return pattern.elements.map((item, at) => [`${at}`, item]);
  if (pattern?.type !== 'ObjectPattern') return [];
  return pattern.properties
    .filter((field) => field.type === 'ObjectProperty')
    .map(({ key, computed, value }) => [keyOf(key, computed), value]);
}

function keyOf(key: Node, computed: boolean): string {
  if (key.type === 'StringLiteral' || key.type === 'NumericLiteral') return asStep(`${key.value}`);
  return key.type === 'Identifier' && !computed ? asStep(key.name) : '?';
}

/** A way is written into a string in the test, and split at its dots. */
function asStep(text: string): string {
  return text.replace(/[^\w$-]/g, (sign) => `%${sign.charCodeAt(0)};`);
}
