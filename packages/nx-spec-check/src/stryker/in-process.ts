import { setImmediate } from 'node:timers/promises';
import type { Mutant, StrykerOptions } from '@stryker-mutator/api/core';

interface Worker {
  readonly proxy: object;
  dispose(): Promise<void>;
}

type Create = (modulePath: string, log: unknown, options: StrykerOptions, ...rest: unknown[]) => Worker;

const nothing = () => Promise.resolve();

/** Our reporter calls this after the last mutant, while the sources are still instrumented and the runners alive. */
export const wrapUp = { run: nothing };

/** Our reporter fills this in before the first mutant. A runner is told only of those that it runs. */
export const plan: { mutants?: readonly Mutant[] } = {};

/**
 * Stryker starts a process for each test runner, one after the other, and one for its checkers even if there are none.
 * Our runner only supervises processes of its own, so it can live in Stryker's, behind the same timeouts and retries.
 */
export async function keepRunnersInProcess(createRunner: (options: StrykerOptions) => object): Promise<void> {
  const { ChildProcessProxy } = await inStryker<{ ChildProcessProxy: { create: Create } }>(
    'child-proxy/child-process-proxy.js',
  );
  const { create } = ChildProcessProxy;
  ChildProcessProxy.create = (modulePath, log, options, ...rest) => {
    if (modulePath.endsWith('test-runner-worker.js'))
      return { proxy: createRunner(options), dispose: nothing };
    if (options.checkers.length === 0) return { proxy: { init: nothing }, dispose: nothing };
    return create(modulePath, log, options, ...rest);
  };
}

/** The package's entry would also load its command line, with prompts and a server. */
export async function importStryker() {
  // Loading holds up the process, so there is a pause in which an order can start the test runners.
  await inStryker('config/options-validator.js');
  await setImmediate();
  return inStryker<Pick<typeof import('@stryker-mutator/core'), 'Stryker'>>('stryker.js');
}

export function inStryker<T>(file: string): Promise<T> {
  return import(new URL(file, import.meta.resolve('@stryker-mutator/core')).href) as Promise<T>;
}
