// The entry of a process that holds a Stryker runner in which no probe can work.
import { createRequire } from 'node:module';
import type { DryRunResult, MutantRunOptions, MutantRunResult } from '@stryker-mutator/api/test-runner';
import { messageOf } from '../message-of.js';
import { resolveFrom } from './installed.js';
import { CHECKS } from './marks/names.js';
import { bodyFailure, hookFailure, type Failure, type Origin } from './probe/failure.js';
import { startStockRunner } from './stock.js';

type Folders = Pick<Origin, 'root' | 'project'>;

/** `untidy`: it failed with more to do than checks. */
type Failures = Record<string, Failure & { readonly untidy: boolean }>;

export interface ForeignRequest {
  readonly runner: string;
  readonly options: object;
  readonly folders: Folders;
  /** Without it, the dry run. */
  readonly mutantRun?: MutantRunOptions;
}

export type ForeignReply =
  | { readonly kind: 'ready' }
  | { readonly kind: 'failed'; readonly message: string }
  | { readonly kind: 'dry'; readonly result: DryRunResult }
  | {
      readonly kind: 'mutant';
      readonly result: MutantRunResult;
      readonly failures: Readonly<Failures>;
    };

interface Runnable {
  readonly type: string;
  readonly file?: string;
  readonly ctx?: { readonly currentTest?: Runnable };
  fullTitle(): string;
}

/** Stryker hands on only the message of the first failure. Mocha can be asked for each error itself. */
function watchMocha(folders: Folders, failures: Failures): void {
  const { Runner } = createRequire(import.meta.url)(resolveFrom(process.cwd(), 'mocha')) as {
    Runner: { prototype: Record<'fail' | 'runTest', (...args: never[]) => unknown> };
  };
  let atWork = true;
  Object.defineProperty(globalThis, CHECKS, { value: () => (atWork = false) });
  Runner.prototype.runTest = new Proxy(Runner.prototype.runTest, {
    apply(runTest, runner, args) {
      atWork = true;
      return Reflect.apply(runTest, runner, args) as unknown;
    },
  });
  Runner.prototype.fail = new Proxy(Runner.prototype.fail, {
    apply(fail, runner, args: [Runnable, unknown]) {
      const [test, error] = args;
      const testFile = test.file?.replaceAll('\\', '/') ?? '\0';
      const isHook = test.type !== 'test';
      // Stryker reports a hook under the test that it ran for.
      const title = (test.ctx?.currentTest ?? test).fullTitle();
      const failure =
        failures[title] ?? (isHook ? hookFailure(error) : bodyFailure(error, { ...folders, testFile }));
      failures[title] = { ...failure, untidy: atWork || isHook };
      return Reflect.apply(fail, runner, args) as unknown;
    },
  });
}

async function answer({ runner: name, options, folders, mutantRun }: ForeignRequest): Promise<ForeignReply> {
  const failures: Failures = {};
  if (name === 'mocha') watchMocha(folders, failures);
  const runner = await startStockRunner(name, options);
  process.send?.({ kind: 'ready' });
  try {
    if (mutantRun) return { kind: 'mutant', result: await runner.mutantRun(mutantRun), failures };
    return {
      kind: 'dry',
      result: await runner.dryRun({ coverageAnalysis: 'perTest', disableBail: true, timeout: Infinity }),
    };
  } finally {
    await runner.dispose?.();
  }
}

process.once('message', (request: ForeignRequest) => {
  void answer(request)
    .catch((error: unknown) => ({ kind: 'failed', message: messageOf(error) }))
    .then((reply) => process.send?.(reply));
});
process.on('disconnect', () => process.exit());
