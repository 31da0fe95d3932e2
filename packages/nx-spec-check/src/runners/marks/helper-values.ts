import { posix } from 'node:path';
import { getBindingIdentifiers, traverseFast, type Node } from '@babel/types';
import { isTestCode } from '../../behavioral/test-code.js';
import { nameOf } from './syntax.js';

/** Gives what tells whether an expression takes its value from one of a test file's helper files. */
export function fromHelpers(program: Node, path: string): (node: Node) => boolean {
  const names = new Set<string>();
  traverseFast(program, (node) => {
    const source = sourceOf(node);
    if (source?.type !== 'StringLiteral') return;
    const helper = source.value.startsWith('.') ? posix.join(path, '..', source.value) : source.value;
    if (isTestCode(`${helper}.js`) || isTestCode(`${helper}/`))
      for (const name in getBindingIdentifiers(node)) names.add(name);
  });
  return (node) => names.has(nameOf(rootOf(node)));
}

/** The expressions whose values a node keeps or hands on. */
export function handedOnBy(node: Node): (Node | null | undefined)[] {
  switch (node.type) {
    case 'CallExpression':
    case 'NewExpression':
      return node.arguments;
    case 'VariableDeclarator':
      return [node.init];
    case 'AssignmentExpression':
      return [node.right];
    case 'ArrayExpression':
      return node.elements;
    case 'ObjectExpression':
      return node.properties.map((each) =>
        each.type === 'ObjectProperty' && !each.shorthand ? each.value : null,
      );
    case 'ReturnStatement':
      return [node.argument];
    case 'ArrowFunctionExpression':
      return [node.body];
    default:
      return [];
  }
}

/** What an import or a `require` names. */
function sourceOf(node: Node): Node | undefined {
  if (node.type === 'ImportDeclaration') return node.source;
  const init = node.type === 'VariableDeclarator' ? node.init : undefined;
  return init?.type === 'CallExpression' && nameOf(init.callee) === 'require' ? init.arguments[0] : undefined;
}

/** `a` in `a.b(c).d`. */
function rootOf(node: Node): Node {
  if (node.type === 'CallExpression') return rootOf(node.callee);
  return node.type === 'MemberExpression' ? rootOf(node.object) : node;
}
