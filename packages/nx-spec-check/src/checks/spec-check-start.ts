import { runTests } from '../runners/outcomes/run-tests.js';
import type { TestRun } from '../trace/model.js';
import type { Task } from './task.js';

/** Starts the project's tests, if `spec-check` runs them, so that the rest of the check can load meanwhile. */
export function startTests({ project, options }: Task): Promise<TestRun> | undefined {
  if (!project.test || options.junit) return undefined;
  const running = runTests(project, options.testTimeout);
  // The check meets a failure when it waits for the outcomes. If it ends before that, the tests end with this process.
  running.catch(() => {});
  return running;
}
