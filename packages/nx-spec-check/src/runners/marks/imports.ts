import { posix } from 'node:path';
import { traverseFast, type Node } from '@babel/types';
import { isTestCode } from '../../behavioral/test-code.js';
import { nameOf } from './syntax.js';

const LOADERS = /^(?:require|jest\.requireActual|vi\.importActual)$/;
const EXTENSION = /\.[cm]?[jt]sx?$/;

/** A module that may be a helper file, by its name without an extension. */
export interface Import {
  readonly name: string;
  /** The name is the whole path, rather than an alias or a package. */
  readonly exact: boolean;
  /** The `import`, declarator or call that loads it. */
  readonly node: Node;
}

/** What a file imports that is named like test code. */
export function helpersImportedBy(program: Node, path: string): Import[] {
  const imports: Import[] = [];
  traverseFast(program, (node) => {
    const source = sourceOf(node.type === 'VariableDeclarator' ? node.init : node);
    if (source?.type !== 'StringLiteral') return;
    const exact = source.value.startsWith('.');
    const written = exact ? posix.join(path, '..', source.value) : source.value.replace(/^[@~#$]\/?/, '');
    const name = written.replace(EXTENSION, '').replace(/\/$/, '');
    if (isTestCode(`${name}.js`) || isTestCode(`${name}/`)) imports.push({ name, exact, node });
  });
  return imports;
}

/** Whether an import may lead to a file. Only the runner knows where an alias leads, so its last part decides. */
export function leadsTo({ name, exact }: Import, file: string): boolean {
  if (!EXTENSION.test(file)) return false;
  const stem = file.replace(EXTENSION, '');
  if (exact) return stem === name || stem === `${name}/index`;
  const modules = [stem, stem.replace(/(?:\/(?:src|lib|dist))?\/index$/, '')];
  return modules.some((each) => posix.basename(each) === posix.basename(name));
}

function sourceOf(node: Node | null | undefined): Node | null | undefined {
  if (node?.type === 'AwaitExpression') return sourceOf(node.argument);
  if (node?.type === 'TSExternalModuleReference') return node.expression;
  if (node?.type !== 'CallExpression') return node && 'source' in node ? node.source : undefined;
  return node.callee.type === 'Import' || LOADERS.test(nameOf(node.callee)) ? node.arguments[0] : undefined;
}
