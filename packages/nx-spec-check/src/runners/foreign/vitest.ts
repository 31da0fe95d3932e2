import { relative } from 'node:path';
import type { RunnerTask as Task, RunnerTestCase as Test, TestError } from 'vitest';
import type { TestProject, Vitest } from 'vitest/node';
import { bodyFailure, hookFailure, type Failure } from '../probe/failure.js';
import { testsOf, titlesOf } from '../vitest/tasks.js';
import type { Folders, ForeignFailure, ForeignFailures } from './failures.js';

/** An action on the page, such as a click, that found nothing to act on or did not end. */
const LATE_ACTION = /^\w+\.\w+: Timeout \d+ms exceeded/;

/** The failures of the last run of Stryker's Vitest runner. */
export function vitestFailures(runner: object, folders: Folders): ForeignFailures {
  const { ctx } = runner as { ctx: Vitest };
  const { state } = ctx;
  const failuresIn = (task: Task): ForeignFailure[] => {
    if (task.result?.state !== 'fail') return [];
    if (task.type === 'test')
      return [{ id: idOf(task, ctx), status: statusOf(task, ctx, folders), untidy: true, hooked: [] }];
    const hooked = task.result.errors?.length ? testsOf(task).map((test) => idOf(test, ctx)) : [];
    return [...task.tasks.flatMap(failuresIn), ...(hooked.length > 0 ? [{ untidy: true, hooked }] : [])];
  };
  return { failures: state.getFiles().flatMap(failuresIn), stray: state.getUnhandledErrors().length > 0 };
}

/** The name that Stryker's runner has for a test. */
export function idOf(test: Test, { version }: Vitest): string {
  const separator = Number.parseInt(version) < 5 ? ' ' : ' > ';
  return `${relative('.', test.file.filepath).replaceAll('\\', '/')}#${titlesOf(test).join(separator).trim()}`;
}

/** In a browser, a check of the page waits for as long as its test may run, on each try, before it fails. */
export function vitestWait(runner: object): number {
  const { ctx } = runner as { ctx: Vitest };
  return ctx.state
    .getFiles()
    .flatMap((file) => (browserOf(file, ctx) ? testsOf(file) : []))
    .map(({ timeout, retry = 0 }) => timeout * (1 + (typeof retry === 'number' ? retry : (retry.count ?? 0))))
    .filter(Number.isFinite)
    .reduce((a, b) => Math.max(a, b), 0);
}

function browserOf({ file }: Task, vitest: Vitest): TestProject['browser'] {
  return vitest.getProjectByName(file.projectName ?? '').browser;
}

function statusOf({ result, file }: Test, vitest: Vitest, folders: Folders): Failure['status'] {
  const { hooks, retryCount = 0, repeatCount = 0, errors: [error, ...later] = [] } = result ?? {};
  // A hook that fails is still said to run.
  if (hooks?.beforeEach === 'run' || (hooks?.afterEach === 'run' && later.length <= retryCount + repeatCount))
    return hookFailure(error).status;
  if (LATE_ACTION.test(error?.message ?? '')) return 'timed-out';
  const thrown = error && withFiles(error, browserOf(file, vitest));
  // An error from the test file may have been handed to a mock, and no mark tells here.
  return bodyFailure(thrown, { ...folders, testFile: file.filepath }).status;
}

/** A browser's stack has addresses, which show neither the project's sources nor a bundled package's name. */
function withFiles(error: TestError, browser: TestProject['browser']): TestError {
  if (!browser) return error;
  const frames = browser.parseStacktrace(String(error.stack), { ignoreStackEntries: [] });
  const cause = error.cause && withFiles(error.cause, browser);
  return { ...error, cause, stack: frames.map(({ file, line }) => `    at ${file}:${line}`).join('\n') };
}
