import { relative } from 'node:path';
import type { RunnerTask as Task, RunnerTestCase as Test } from 'vitest';
import type { Vitest } from 'vitest/node';
import { bodyFailure, hookFailure, type Failure } from '../probe/failure.js';
import { testsOf, titlesOf } from '../vitest/tasks.js';
import type { Folders, ForeignFailure, ForeignFailures } from './failures.js';

/** The failures of the last run of Stryker's Vitest runner. */
export function vitestFailures(runner: object, folders: Folders): ForeignFailures {
  const { state, version } = (runner as { ctx: Vitest }).ctx;
  const separator = Number.parseInt(version) < 5 ? ' ' : ' > ';
  const idOf = (test: Test) =>
    `${relative('.', test.file.filepath).replaceAll('\\', '/')}#${titlesOf(test).join(separator).trim()}`;
  const failuresIn = (task: Task): ForeignFailure[] => {
    if (task.result?.state !== 'fail') return [];
    if (task.type === 'test')
      return [{ id: idOf(task), status: statusOf(task, folders), untidy: true, hooked: [] }];
    const hooked = task.result.errors?.length ? testsOf(task).map(idOf) : [];
    return [...task.tasks.flatMap(failuresIn), ...(hooked.length > 0 ? [{ untidy: true, hooked }] : [])];
  };
  return { failures: state.getFiles().flatMap(failuresIn), stray: state.getUnhandledErrors().length > 0 };
}

function statusOf({ result, file }: Test, folders: Folders): Failure['status'] {
  const { hooks, retryCount = 0, repeatCount = 0, errors: [error, ...later] = [] } = result ?? {};
  // A hook that fails is still said to run.
  if (hooks?.beforeEach === 'run' || (hooks?.afterEach === 'run' && later.length <= retryCount + repeatCount))
    return hookFailure(error).status;
  // In a browser, the stack need not show the matcher's package.
  if (error?.message?.startsWith('expect(')) return 'asserted';
  // An error from the test file may have been handed to a mock, and no mark tells here.
  return bodyFailure(error, { ...folders, testFile: file.filepath }).status;
}
