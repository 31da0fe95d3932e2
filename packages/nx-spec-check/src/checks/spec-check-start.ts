import { runTests } from '../runners/outcomes/run-tests.js';
import type { TestRun } from '../trace/model.js';
import type { Task } from './task.js';

export async function runOwnTests(task: Task): Promise<TestRun> {
  return (await testRunOf(task))();
}

/** Starts the project's tests, if `spec-check` runs them, so that the rest of the check can load meanwhile. */
export async function startTests(task: Task): Promise<{ running?: Promise<TestRun> }> {
  if (!task.project.test || task.options.junit) return {};
  const running = (await testRunOf(task))();
  // The check meets a failure when it waits for the outcomes. If it ends before that, the tests end with this process.
  running.catch(() => {});
  return { running };
}

async function testRunOf({ project, options }: Task): Promise<() => Promise<TestRun>> {
  const run = options.incremental ? (await import('./known-outcomes.js')).runChangedTests : runTests;
  return () => run(project, options.testTimeout);
}
