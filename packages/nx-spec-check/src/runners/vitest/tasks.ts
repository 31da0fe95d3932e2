import type { RunnerTask as Task, RunnerTestCase as Test, RunnerTestSuite as Suite } from 'vitest';

export function testsOf(task: Task): Test[] {
  return task.type === 'suite' ? task.tasks.flatMap(testsOf) : [task as Test];
}

export function titlesOf(task: Task): string[] {
  return task.suite ? [...titlesOf(task.suite), task.name] : [task.name];
}

/** Leaves only the wanted tests to run, once each and one at a time, so that each step has one owner. */
export function arrange(suite: Suite, wanted: (test: Test) => boolean, reverse: boolean): void {
  suite.shuffle = false;
  if (reverse) suite.tasks.reverse();
  for (const task of suite.tasks) {
    task.concurrent = false;
    if (task.type === 'suite') arrange(task, wanted, reverse);
    else if (wanted(task as Test) && !(task as Test).fails) Object.assign(task, { retry: 0, repeats: 0 });
    else task.mode = 'skip';
  }
  if (!suite.tasks.some((task) => task.mode === 'run')) suite.mode = 'skip';
}
