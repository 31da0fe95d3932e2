import type { Node } from '@babel/types';
import { ownerOf, type Placed, type Scope } from './scope.js';
import { withoutTypes } from './syntax.js';
import { possibleValuesOf } from './values.js';

/**
 * The way from a variable to a value, such as `a@40.b.0` for `a?.b![0]`. The number tells the values of one name
 * apart. A key that is not written out starts with a `?`.
 * @param seen The names on the way here, as a variable may be made from itself.
 */
export function wayTo({ node, scope }: Placed, seen: readonly Node[] = []): string | undefined {
  const bare = withoutTypes(node);
  switch (bare.type) {
    case 'Identifier':
      return wayOfName(bare, bare.name, scope, seen);
    case 'AwaitExpression':
      return wayTo({ node: bare.argument, scope }, seen);
    case 'MemberExpression':
    case 'OptionalMemberExpression': {
      const start = wayTo({ node: bare.object, scope }, seen);
      return start && `${start}.${keyOf(bare.property, bare.computed, scope, seen)}`;
    }
    default:
      return undefined;
  }
}

function wayOfName(node: Node, name: string, scope: Scope, seen: readonly Node[]): string {
  const values = seen.includes(node)
    ? []
    : possibleValuesOf(node, scope).filter((each) => each.node !== node);
  const [value, other] = values;
  const origin = value?.node ?? ownerOf(name, scope)[0];
  const own = `${name}@${origin?.start ?? ''}`;
  if (!value || other) return own;
  const follow = (from: Node) => wayTo({ node: from, scope: value.scope }, [...seen, node]);
  if (value.node.type !== 'VariableDeclarator') return follow(value.node) ?? own;
  const { id, init, start } = value.node;
  const keys = keysTo(name, id, value.scope);
  return keys && init ? [follow(init) ?? `@${start}`, ...keys].join('.') : own;
}

/** The keys by which a pattern comes to a name. There are none for a rest. */
function keysTo(name: string, pattern: Node | null, scope: Scope): string[] | undefined {
  if (pattern?.type === 'Identifier') return pattern.name === name ? [] : undefined;
  if (pattern?.type === 'AssignmentPattern') return keysTo(name, pattern.left, scope);
  for (const [key, part] of partsOf(pattern, scope)) {
    const rest = keysTo(name, part, scope);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

function partsOf(pattern: Node | null, scope: Scope): (readonly [key: string, part: Node | null])[] {
  if (pattern?.type === 'ArrayPattern') return pattern.elements.map((item, at) => [`${at}`, item]);
  if (pattern?.type !== 'ObjectPattern') return [];
  return pattern.properties
    .filter((field) => field.type === 'ObjectProperty')
    .map(({ key, computed, value }) => [computed ? `?${key.start}` : keyOf(key, false, scope, []), value]);
}

function keyOf(key: Node, computed: boolean, scope: Scope, seen: readonly Node[]): string {
  if (key.type === 'StringLiteral' || key.type === 'NumericLiteral') return asStep(`${key.value}`);
  if (key.type === 'Identifier' && !computed) return asStep(key.name);
  return `?${asStep(wayTo({ node: key, scope }, seen) ?? `${key.start}`)}`;
}

/** A way is written into a string in the test, and split at its dots. */
function asStep(text: string): string {
  return text.replace(/[^\w$-]/g, (sign) => `%${sign.charCodeAt(0)};`);
}
