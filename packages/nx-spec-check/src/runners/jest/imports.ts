import type { Test } from 'jest-runner';
import { load } from './load.js';

type Resolver = new (...args: unknown[]) => { resolve(file: string): string[] };

/** What a test file imports outside installed packages, directly or not, as far as Jest's index of files tells. */
export function importsOf({ path, context }: Test): string[] {
  const { DependencyResolver } = load('@jest/core', 'jest-resolve-dependencies') as {
    DependencyResolver: Resolver;
  };
  const resolver = new DependencyResolver(context.resolver, context.hasteFS);
  const found = new Set<string>();
  for (const left = [path]; left.length > 0;) {
    const file = left.pop() ?? '';
    if (found.has(file) || file.includes('node_modules')) continue;
    found.add(file);
    left.push(...resolver.resolve(file).reverse());
  }
  return [...found];
}
