import type { RunnerTask as Task, RunnerTestCase as Test, RunnerTestSuite as Suite } from 'vitest';

/** Every job walks every test, and `flatMap` is slow. */
export function testsOf(task: Task, found: Test[] = []): Test[] {
  if (task.type === 'suite') for (const child of task.tasks) testsOf(child, found);
  else found.push(task as Test);
  return found;
}

export function titlesOf(task: Task): string[] {
  return task.suite ? [...titlesOf(task.suite), task.name] : [task.name];
}

/** Leaves only the wanted tests to run, once each and one at a time, so that each step has one owner. */
export function arrange(suite: Suite, wanted: (test: Test) => boolean, reverse: boolean): void {
  suite.shuffle = false;
  suite.tasks = suite.tasks.filter((task) => {
    task.concurrent = false;
    if (task.type === 'suite') arrange(task, wanted, reverse);
    else if (wanted(task as Test) && !(task as Test).fails) Object.assign(task, { retry: 0, repeats: 0 });
    else return false;
    return task.mode === 'run';
  });
  if (reverse) suite.tasks.reverse();
  if (suite.tasks.length === 0) suite.mode = 'skip';
}
