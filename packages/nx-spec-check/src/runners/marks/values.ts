import { isFor, isStatement, traverse, type Node } from '@babel/types';
import { namesIn, ownerOf, receives, scopeOf, type Placed, type Scope } from './scope.js';

/** A value that a variable gets. A pattern, a loop or a `+=` stands for the value that it gives. */
interface Write extends Placed {
  readonly kind: 'declares' | 'assigns' | 'adds';
}

/** For each program, the writes to its variables, by the node that owns each and its name. */
const written = new WeakMap<Node, Map<Node | undefined, Map<string, Write[]>>>();

/** Every value that a name is given. For a parameter, its function stands for the argument. */
export function valuesOf(name: Node, scope: Scope): readonly Write[] {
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

/** The last value that a name is sure to get on the way to this place, or else the one that it is declared as. */
export function latestValueOf(name: Node, scope: Scope): Placed | undefined {
  const values = valuesOf(name, scope);
  const isOnTheWay = ({ node, kind, scope: [statement, block] }: Write) =>
    kind !== 'adds' &&
    (node.end ?? 0) <= (name.start ?? 0) &&
    isStatement(statement) &&
    scope.some((each) => each === block);
  return values.findLast(isOnTheWay) ?? values.find(({ kind }) => kind === 'declares');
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
