// The entry of a process that holds a Stryker runner in which no probe can work.
import {
  MutantRunStatus,
  type MutantRunOptions,
  type MutantRunResult,
} from '@stryker-mutator/api/test-runner';
import { messageOf } from '../../message-of.js';
import { startStockRunner } from '../stock.js';
import { reportedFailures, type Folders, type ForeignFailures } from './failures.js';
import { watchMocha } from './mocha.js';
import { vitestFailures } from './vitest.js';
import { vitestDryRun, type DryRun } from './vitest-dry-run.js';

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
  | ({ readonly kind: 'dry' } & DryRun)
  | ({ readonly kind: 'mutant'; readonly status: MutantRunResult['status'] } & ForeignFailures);

async function answer({ runner: name, options, folders, mutantRun }: ForeignRequest): Promise<ForeignReply> {
  const mochaFailures = name === 'mocha' ? watchMocha(folders) : undefined;
  const runner = await startStockRunner(name, options);
  process.send?.({ kind: 'ready' });
  try {
    if (!mutantRun) {
      const run = () => runner.dryRun({ coverageAnalysis: 'perTest', disableBail: true, timeout: Infinity });
      if (name === 'vitest') return { kind: 'dry', ...(await vitestDryRun(runner, run)) };
      return { kind: 'dry', result: await run(), waitMS: 0 };
    }
    const result = await runner.mutantRun(mutantRun);
    if (result.status !== MutantRunStatus.Killed)
      return { kind: 'mutant', status: result.status, failures: [] };
    const failures =
      name === 'vitest' ? vitestFailures(runner, folders) : (mochaFailures?.() ?? reportedFailures(result));
    return { kind: 'mutant', status: result.status, ...failures };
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
