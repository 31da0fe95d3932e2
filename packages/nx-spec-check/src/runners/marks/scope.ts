import { getBindingIdentifiers, isFunction, traverse, type Node } from '@babel/types';
import { holds } from './syntax.js';

/** The nodes around a place in the code, from the inside out. */
export type Scope = readonly Node[];

interface Placed {
  readonly node: Node;
  readonly scope: Scope;
}

/** The function or `catch` that has the name as a parameter. */
export function receiverOf(name: Node, scope: Scope): Node | undefined {
  if (name.type !== 'Identifier') return undefined;
  const owner = scope.find((node) => receives(node, name.name) || declarationIn(node, name.name));
  return owner && receives(owner, name.name) ? owner : undefined;
}

export function isReceived(name: Node, scope: Scope): boolean {
  return receiverOf(name, scope) !== undefined;
}

/** The expression or function that a name is declared as, if nothing gives it another value. */
export function valueOf(name: Node, scope: Scope): Placed | undefined {
  if (name.type !== 'Identifier' || isReceived(name, scope)) return undefined;
  for (const [depth, block] of scope.entries()) {
    const declaration = declarationIn(block, name.name);
    if (!declaration) continue;
    const isPlain = declaration.type === 'VariableDeclarator' && declaration.id.type === 'Identifier';
    const node = isPlain ? declaration.init : declaration;
    const isReassigned = holds(block, (each) => assigns(each, name.name));
    return node && !isReassigned ? { node, scope: scope.slice(depth) } : undefined;
  }
  return undefined;
}

/** The expressions that a function returns. */
export function resultsOf({ node: helper, scope: outer }: Placed): Placed[] {
  if (!isFunction(helper)) return [];
  if (helper.body.type !== 'BlockStatement') return [{ node: helper.body, scope: [helper, ...outer] }];
  const results: Placed[] = [];
  traverse(helper, (node, ancestors) => {
    if (node.type !== 'ReturnStatement' || !node.argument) return;
    const scope = [...ancestors.map((each) => each.node).reverse(), ...outer];
    if (scope.find((each) => isFunction(each)) === helper) results.push({ node: node.argument, scope });
  });
  return results;
}

function receives(node: Node, name: string): boolean {
  if (isFunction(node)) return node.params.some((each) => binds(each, name));
  return node.type === 'CatchClause' && binds(node.param, name);
}

function declarationIn(block: Node, name: string): Node | undefined {
  if (block.type !== 'BlockStatement' && block.type !== 'Program') return undefined;
  return block.body
    .flatMap((statement): Node[] =>
      statement.type === 'VariableDeclaration' ? statement.declarations : [statement],
    )
    .find(
      (each) =>
        (each.type === 'VariableDeclarator' || each.type === 'FunctionDeclaration') && binds(each.id, name),
    );
}

function assigns(node: Node, name: string): boolean {
  if (node.type === 'AssignmentExpression') return binds(node.left, name);
  return node.type === 'ForOfStatement' && node.left.type !== 'VariableDeclaration' && binds(node.left, name);
}

function binds(pattern: Node | null | undefined, name: string): boolean {
  return pattern != null && name in getBindingIdentifiers(pattern);
}
