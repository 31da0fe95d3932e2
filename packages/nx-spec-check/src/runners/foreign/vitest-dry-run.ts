import type { MutantCoverage } from '@stryker-mutator/api/core';
import {
  DryRunStatus,
  TestStatus,
  type DryRunResult,
  type TestResult,
} from '@stryker-mutator/api/test-runner';
import type { Vitest } from 'vitest/node';
import { testsOf } from '../vitest/tasks.js';
import { idOf, vitestWait } from './vitest.js';

/** The unmutated run of a runner with no probe. */
export interface DryRun {
  readonly result: DryRunResult;
  /** How long one assertion may wait before it fails. */
  readonly waitMS: number;
  /** For each run of a file, its tests and the mutants passed outside them. Not every runner tells that by file. */
  readonly loads?: readonly { readonly ids: readonly string[]; readonly reach: readonly string[] }[];
}

interface StockRunner {
  readonly ctx: Vitest;
  readMutantCoverage(): unknown;
}

/** Stryker's Vitest runner adds up what all files load, and lists a test for each project or browser that runs it. */
export async function vitestDryRun(runner: object, run: () => Promise<DryRunResult>): Promise<DryRun> {
  const stock = runner as StockRunner;
  const addUp = stock.readMutantCoverage.bind(stock);
  let loads: NonNullable<DryRun['loads']> = [];
  // The sum is made in place.
  stock.readMutantCoverage = () => {
    loads = stock.ctx.state.getFiles().map((file) => ({
      ids: testsOf(file).map((test) => idOf(test, stock.ctx)),
      reach: Object.keys((file.meta as { mutantCoverage?: MutantCoverage }).mutantCoverage?.static ?? {}),
    }));
    return addUp();
  };
  const result = await run();
  if (result.status !== DryRunStatus.Complete) return { result, waitMS: 0 };
  const namesakes = new Set(
    loads.flatMap(({ ids }) => ids.toSorted().filter((id, at, all) => id === all[at + 1])),
  );
  const tests = [...Map.groupBy(result.tests, ({ id }) => id)].flatMap(([id, all]) =>
    namesakes.has(id) ? all : decisive(all),
  );
  return { result: { ...result, tests }, waitMS: vitestWait(runner), loads };
}

/** As for `spec-check`, a test has passed if it did somewhere and failed nowhere. */
function decisive(results: readonly TestResult[]): TestResult[] {
  const having = (wanted: TestStatus) => results.filter(({ status }) => status === wanted);
  return [...having(TestStatus.Failed), ...having(TestStatus.Success), ...results].slice(0, 1);
}
