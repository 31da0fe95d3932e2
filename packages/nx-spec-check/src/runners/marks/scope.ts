import {
  getBindingIdentifiers,
  isFunction,
  traverse,
  traverseFast,
  type Function as FunctionNode,
  type Node,
  type TraversalAncestors,
} from '@babel/types';

/** The nodes around a place in the code, from the inside out. */
export type Scope = readonly Node[];

export interface Placed<Kind extends Node = Node> {
  readonly node: Kind;
  readonly scope: Scope;
}

/** For each block, loop, `switch` and function, its declarations by name. */
const declared = new WeakMap<Node, ReadonlyMap<string, Node>>();

export function scopeOf(ancestors: TraversalAncestors): Scope {
  return ancestors.map((each) => each.node).reverse();
}

/** The function or `catch` that has the name as a parameter, with what is around it. */
export function receiverOf(name: Node, scope: Scope): Placed | undefined {
  if (name.type !== 'Identifier') return undefined;
  const [owner, ...outer] = ownerOf(name.name, scope);
  return owner && receives(owner, name.name) ? { node: owner, scope: outer } : undefined;
}

/** Whether a name is a variable or a function of this file, rather than a parameter or an import. */
export function isDeclared(name: string, scope: Scope): boolean {
  const declaration = declarationOf(name, scope);
  return declaration !== undefined && declaration.type !== 'ImportDeclaration';
}

/** The declarator, function or `import` that a name refers to. */
export function declarationOf(name: string, scope: Scope): Node | undefined {
  return declarationsIn(ownerOf(name, scope)[0])?.get(name);
}

/** Whether a name is a variable, a function, a parameter or an import. */
export function isBound(name: string, scope: Scope): boolean {
  return ownerOf(name, scope).length > 0;
}

/** What a function returns. A bare `return` stands for itself. */
export function resultsOf({ node: helper, scope: outer }: Placed): Placed[] {
  if (!isFunction(helper)) return [];
  if (helper.body.type !== 'BlockStatement') return [{ node: helper.body, scope: [helper, ...outer] }];
  const results: Placed[] = [];
  traverse(helper, (node, ancestors) => {
    if (node.type !== 'ReturnStatement') return;
    const scope = [...scopeOf(ancestors), ...outer];
    if (functionOf(scope)?.node === helper) results.push({ node: node.argument ?? node, scope });
  });
  return results;
}

/** The innermost function. */
export function functionOf(scope: Scope): Placed<FunctionNode> | undefined {
  const node = scope.find((each) => isFunction(each));
  return node && { node, scope: scope.slice(scope.indexOf(node) + 1) };
}

/** The scope from the node on that declares or receives a name. */
export function ownerOf(name: string, scope: Scope): Scope {
  const depth = scope.findIndex((node) => receives(node, name) || declarationsIn(node)?.has(name));
  return depth < 0 ? [] : scope.slice(depth);
}

export function receives(node: Node, name: string): boolean {
  const patterns = isFunction(node) ? node.params : node.type === 'CatchClause' ? [node.param] : [];
  return patterns.some((each) => namesIn(each).includes(name));
}

function declarationsIn(block: Node | undefined): ReadonlyMap<string, Node> | undefined {
  if (!block) return undefined;
  if (!declared.has(block)) {
    const declarations = statementsOf(block)
      .map((each) => (each.type === 'ExportNamedDeclaration' && each.declaration) || each)
      .filter((each) => !isAmbient(each))
      // A `var` belongs to the function around it.
      .filter((each) => !isVar(each) || isFunction(block) || block.type === 'Program')
      .flatMap((each): Node[] => (each.type === 'VariableDeclaration' ? each.declarations : [each]))
      .flatMap((each) => namesIn(patternOf(each)).map((name) => [name, each] as const));
    declared.set(block, new Map(declarations));
  }
  return declared.get(block);
}

function patternOf(node: Node): Node | null | undefined {
  if (node.type === 'ImportDeclaration') return node;
  return node.type === 'VariableDeclarator' || node.type === 'FunctionDeclaration' ? node.id : undefined;
}

/** Those that can declare a name for the whole of a node. */
function statementsOf(node: Node): Node[] {
  if (isFunction(node)) return varsIn(node.body);
  switch (node.type) {
    case 'Program':
      return [...varsIn(node), ...node.body];
    case 'BlockStatement':
      return node.body;
    case 'SwitchStatement':
      return node.cases.flatMap(({ consequent }) => consequent);
    case 'ForStatement':
      return node.init ? [node.init] : [];
    case 'ForInStatement':
    case 'ForOfStatement':
      return [node.left];
    default:
      return [];
  }
}

function varsIn(body: Node): Node[] {
  const found: Node[] = [];
  traverseFast(body, (node) => {
    if (isVar(node)) found.push(node);
    return isFunction(node) || isAmbient(node) ? traverseFast.skip : undefined;
  });
  return found;
}

/** What is only declared to the type checker need not exist. */
function isAmbient(node: Node): boolean {
  return 'declare' in node && node.declare === true;
}

function isVar(node: Node): boolean {
  return node.type === 'VariableDeclaration' && node.kind === 'var';
}

export function namesIn(pattern: Node | null | undefined): string[] {
  return pattern ? Object.keys(getBindingIdentifiers(pattern)) : [];
}
