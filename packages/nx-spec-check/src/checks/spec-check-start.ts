import { runTests } from '../runners/outcomes/run-tests.js';
import type { TestRun } from '../trace/model.js';
import type { Task } from './task.js';

export async function runOwnTests({ project, options }: Task): Promise<TestRun> {
  const run = options.incremental ? (await import('./known-outcomes.js')).runChangedTests : runTests;
  return run(project, options.testTimeout);
}

/** Starts the project's tests, if `spec-check` runs them, so that the rest of the check can load meanwhile. */
export function startTests(task: Task): Promise<TestRun> | undefined {
  if (!task.project.test || task.options.junit) return undefined;
  const running = runOwnTests(task);
  // The check meets a failure when it waits for the outcomes. If it ends before that, the tests end with this process.
  running.catch(() => {});
  return running;
}
