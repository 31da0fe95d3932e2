import { posix } from 'node:path';
import type { NxJsonConfiguration } from '@nx/devkit';
import { matcher } from './matcher.js';

const TEST_PLUGIN = /^@nx\/(?:jest|vitest|vite)(?:\/plugin)?$/;

/** Gives the names that Nx's own plugins would give to a test target of the project in a folder. */
export function inferredTestTargets({ plugins = [] }: NxJsonConfiguration): (root: string) => string[] {
  const testPlugins = plugins
    .map((entry) => (typeof entry === 'string' ? { plugin: entry } : entry))
    .filter(({ plugin }) => TEST_PLUGIN.test(plugin))
    .map(({ include, exclude = [], options = {} }) => {
      const { testTargetName, targetName } = options as { testTargetName?: string; targetName?: string };
      const [isIncluded, isExcluded] = [include ? matcher(include) : () => true, matcher(exclude)];
      return {
        name: testTargetName ?? targetName ?? 'test',
        covers: (config: string) => isIncluded(config) && !isExcluded(config),
      };
    });
  return (root) =>
    testPlugins.filter(({ covers }) => covers(posix.join(root, 'jest.config.ts'))).map(({ name }) => name);
}
