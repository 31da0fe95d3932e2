import type { Node } from '@babel/types';
import { ownerOf, type Placed } from './scope.js';
import { propertyOf, withoutTypes } from './syntax.js';
import { valueOf } from './values.js';

const KEY = /^[\w$-]+$/;

/**
 * The way from a variable to a value, such as `a@40.b.0` for `a?.b![0]`. The number tells variables of one name apart.
 * @param seen The names on the way here, as a variable may be made from itself.
 */
export function wayTo({ node, scope }: Placed, seen: readonly Node[] = []): string | undefined {
  const bare = withoutTypes(node);
  if (bare.type === 'Identifier') {
    const value = seen.includes(bare) ? undefined : valueOf(bare, scope);
    const [owner] = ownerOf(bare.name, scope);
    return (value && wayTo(value, [...seen, bare])) ?? (owner && `${bare.name}@${owner.start}`);
  }
  if (bare.type !== 'MemberExpression' && bare.type !== 'OptionalMemberExpression') return undefined;
  const { object, property } = bare;
  const isLiteral = property.type === 'StringLiteral' || property.type === 'NumericLiteral';
  const key = isLiteral ? `${property.value}` : propertyOf(bare);
  const start = wayTo({ node: object, scope }, seen);
  return start && `${start}.${KEY.test(key) ? key : '?'}`;
}
