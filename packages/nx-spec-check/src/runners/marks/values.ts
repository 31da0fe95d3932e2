import { isFor, isStatement, traverse, type Node } from '@babel/types';
import { functionOf, namesIn, ownerOf, receives, scopeOf, type Placed, type Scope } from './scope.js';
import { isConstant, withoutTypes } from './syntax.js';
import { testAround } from './test-places.js';

/** A value that a variable gets. A pattern, a loop or a `+=` stands for the value that it gives. */
interface Write extends Placed {
  readonly kind: 'declares' | 'assigns' | 'adds';
}

/** For each program, the writes to its variables, by the node that owns each and its name. */
const written = new WeakMap<Node, Map<Node | undefined, Map<string, Write[]>>>();

/** Every value that a name is given. For a parameter, its function stands for the argument. */
function valuesOf(name: Node, scope: Scope): readonly Write[] {
  const program = scope.at(-1);
  if (name.type !== 'Identifier' || !program) return [];
  const [owner, ...outer] = ownerOf(name.name, scope);
  if (!owner) return [];
  const writes = writesIn(program).get(owner)?.get(name.name) ?? [];
  return receives(owner, name.name) ? [{ node: owner, scope: outer, kind: 'assigns' }, ...writes] : writes;
}

/** The expression or function that a name is declared as, if nothing gives it another value. */
export function valueOf(name: Node, scope: Scope): Placed | undefined {
  const [first, second] = valuesOf(name, scope);
  return first?.kind === 'declares' && !second ? first : undefined;
}

/**
 * What an expression may stand for at its place: for a variable, the values that it can have by then, and for anything
 * else, itself. A constant counts only where there is no other, as it is mostly a blank to start from.
 */
export function possibleValuesOf(node: Node, scope: Scope): readonly Placed[] {
  const name = withoutTypes(node);
  const values = lastWritesTo(name, scope);
  const filled = values.filter((each) => !isConstant(withoutTypes(each.node)));
  return [filled, values].find((each) => each.length > 0) ?? [{ node, scope }];
}

/** The last write that is sure to come before a place in its own function, and those between. Or else all that can run in its test. */
function lastWritesTo(name: Node, scope: Scope): readonly Write[] {
  const writes = valuesOf(name, scope).filter(({ kind }) => kind !== 'adds');
  const earlier = writes.filter(({ node }) => (node.end ?? 0) <= (name.start ?? 0));
  const sure = earlier.findLastIndex(
    ({ scope: [statement, block, ...outer] }) =>
      isStatement(statement) &&
      block &&
      scope.includes(block) &&
      functionOf([block, ...outer])?.node === functionOf(scope)?.node,
  );
  if (sure >= 0) return earlier.slice(sure);
  const own = writes.filter((each) => [undefined, testAround(scope)].includes(testAround(each.scope)));
  return own.length > 0 ? own : writes;
}

function writesIn(program: Node) {
  const known = written.get(program);
  if (known) return known;
  const owners = new Map<Node | undefined, Map<string, Write[]>>();
  traverse(program, (each, ancestors) => {
    const [target, node, kind] = writeBy(each) ?? [];
    if (!node || !kind) return;
    const scope = scopeOf(ancestors);
    for (const name of namesIn(target)) {
      // A loop owns what it declares.
      const [owner] = ownerOf(name, isFor(each) ? [each, ...scope] : scope);
      const names = owners.get(owner) ?? new Map<string, Write[]>();
      const writes = names.get(name) ?? [];
      writes.push({ node, scope, kind });
      owners.set(owner, names.set(name, writes));
    }
  });
  written.set(program, owners);
  return owners;
}

function writeBy(node: Node): [target: Node | null | undefined, value: Node, Write['kind']] | undefined {
  switch (node.type) {
    case 'FunctionDeclaration':
      return [node.id, node, 'declares'];
    case 'VariableDeclarator':
      if (!node.init) return undefined;
      return [node.id, node.id.type === 'Identifier' ? node.init : node, 'declares'];
    case 'AssignmentExpression':
      if (node.operator !== '=') return [node.left, node, 'adds'];
      return [node.left, node.left.type === 'Identifier' ? node.right : node, 'assigns'];
    case 'ForInStatement':
    case 'ForOfStatement':
      return [node.left, node, 'assigns'];
    default:
      return undefined;
  }
}
