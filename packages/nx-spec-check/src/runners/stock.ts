import { pathToFileURL } from 'node:url';
import type { FactoryPlugin, PluginContext, PluginKind } from '@stryker-mutator/api/plugin';
import type { TestRunner } from '@stryker-mutator/api/test-runner';
import { createInjector } from 'typed-inject';
import { resolveFrom } from './installed.js';

type RunnerPlugin =
  FactoryPlugin<PluginKind.TestRunner, []> | { readonly name: string; readonly injectableClass: never };

const silent = new Proxy({}, { get: () => () => false });

/** Starts one of Stryker's own test runners in this process, whose working directory it takes as the project. */
export async function startStockRunner(name: string, options: object): Promise<TestRunner> {
  const specifier = `@stryker-mutator/${name}-runner`;
  const bundled = name === 'vitest' || name === 'jest';
  const { strykerPlugins } = (await import(
    bundled ? specifier : pathToFileURL(resolveFrom(process.cwd(), specifier)).href
  )) as {
    strykerPlugins: readonly RunnerPlugin[];
  };
  const plugin = strykerPlugins.find((candidate) => candidate.name === name);
  if (!plugin) throw new Error(`${specifier} has no test runner called "${name}"`);
  const injector = createInjector()
    .provideValue('options', options as PluginContext['options'])
    .provideValue('getLogger', () => silent)
    .provideValue('logger', silent)
    .provideValue('fileDescriptions', {});
  const runner: TestRunner =
    'factory' in plugin
      ? injector.injectFunction(plugin.factory)
      : injector.injectClass(plugin.injectableClass);
  await runner.init?.();
  return runner;
}

/** Has a stock runner run one file. What happens there is the probe's to report. */
export async function runStockFile(runner: TestRunner, file: string): Promise<void> {
  await runner.dryRun({ testFiles: [file], coverageAnalysis: 'off', disableBail: true, timeout: Infinity });
}
