import { pathToFileURL } from 'node:url';
import type { PartialStrykerOptions } from '@stryker-mutator/api/core';
import { findFrom } from '../runners/installed.js';

const LOADED_BY_HOST = /^@stryker-mutator\/(?:\*|vitest-runner|jest-runner)$/;

/**
 * Names each plugin that a run needs by its path. Stryker's default, every plugin beside itself, finds none under
 * pnpm and elsewhere loads all the runners into every process.
 */
export function pluginsFor(
  baseConfig: PartialStrykerOptions,
  runner: string,
  folder: string,
): PartialStrykerOptions {
  const find = (name: string): string | undefined => {
    const file = findFrom(folder, name);
    return file && pathToFileURL(file).href;
  };
  const wanted = (names: readonly (string | undefined)[]) =>
    names.flatMap((name) => (name && !LOADED_BY_HOST.test(name) ? name : []));
  const named = wanted([...(baseConfig.plugins ?? []), ...(baseConfig.appendPlugins ?? [])]).map(
    (name) => find(name) ?? name,
  );
  const implied = wanted([
    `@stryker-mutator/${runner}-runner`,
    ...(baseConfig.checkers ?? []).map((name) => `@stryker-mutator/${name}-checker`),
  ]);
  // Angular's compiler must see the options of `input()` and its kin as literals.
  const angular = find('@angular/core/package.json') ? ['angular'] : [];
  return {
    plugins: [...new Set([...named, ...implied.flatMap((name) => find(name) ?? [])])],
    appendPlugins: [],
    ignorers: [...new Set([...(baseConfig.ignorers ?? []), ...angular])],
  };
}
