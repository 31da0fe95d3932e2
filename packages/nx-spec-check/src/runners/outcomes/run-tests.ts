import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestRun } from '../../trace/model.js';
import { UserError } from '../../user-error.js';
import type { ProjectFacts } from '../../workspace/model.js';
import { commandFor } from './command.js';
import { OUTCOMES_FILE } from './raw-run.js';
import { tidyMessage, tidyRun } from './tidy-run.js';

/** Runs a project's tests as its `test` target would, and tells what became of each. */
export async function runTests(project: ProjectFacts): Promise<TestRun> {
  const { test } = project;
  if (!test) {
    throw new UserError(
      'no-runner',
      `${project.name} has no test target that runs Vitest or Jest.`,
      'Add one, or point the "junit" option of spec-check at the reports of its tests.',
    );
  }
  const root = realpathSync(project.workspaceRoot);
  const { args, env } = commandFor(project, test);
  const folder = mkdtempSync(join(tmpdir(), 'nx-spec-check-tests-'));
  const [outcomes, log] = [join(folder, 'outcomes.json'), join(folder, 'log')];
  const errors = openSync(log, 'w');
  try {
    const child = spawn(process.execPath, args, {
      cwd: join(root, test.cwd),
      env: { ...process.env, ...test.env, ...env, [OUTCOMES_FILE]: outcomes },
      stdio: ['ignore', 'ignore', errors],
      windowsHide: true,
    });
    const [code, signal] = (await once(child, 'exit')) as [number | null, string | null];
    const ending = () =>
      `${test.runner} ended with ${signal ?? `code ${code}`}.\n${tidyMessage(readFileSync(log, 'utf8'), root)}`.trim();
    if (!existsSync(outcomes)) {
      throw new UserError(
        'runner-failed',
        `The tests could not run: ${ending()}`,
        `Run the tests of ${project.name} by themselves, and mend what stops them.`,
      );
    }
    const run = tidyRun(JSON.parse(readFileSync(outcomes, 'utf8')) as TestRun, root);
    const explained = run.faults.length > 0 || run.tests.some(({ status }) => status === 'failed');
    return code === 0 || explained ? run : { ...run, faults: [{ kind: 'run-failed', message: ending() }] };
  } finally {
    closeSync(errors);
    rmSync(folder, { recursive: true, force: true });
  }
}
