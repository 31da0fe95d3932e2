import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileCacheEnv } from '../../compile-cache.js';
import { DEFAULTS } from '../../defaults.js';
import type { TestOutcome, TestRun } from '../../trace/model.js';
import { UserError } from '../../user-error.js';
import { openScratch } from '../../workspace/mirror-scratch.js';
import type { ProjectFacts } from '../../workspace/model.js';
import { noTestTarget } from '../project-runner.js';
import { commandFor } from './command.js';
import { KNOWN_FILE, OUTCOMES_FILE } from './raw-run.js';
import { tidyMessage, tidyRun } from './tidy-run.js';

/**
 * Runs a project's tests as its `test` target would, and tells what became of each.
 * @param known The outcomes of whole test files, which Vitest then need not run.
 */
export async function runTests(
  project: ProjectFacts,
  seconds = DEFAULTS.testTimeout,
  known: readonly TestOutcome[] = [],
): Promise<TestRun> {
  const { test } = project;
  if (!test)
    throw noTestTarget(project, 'point the "junit" option of spec-check at the reports of its tests');
  const root = realpathSync(project.workspaceRoot);
  const { args, env } = commandFor(project, test);

  const scratch = openScratch(project);
  const [outcomes, log] = [join(scratch.temp, 'outcomes.json'), join(scratch.temp, 'log')];
  const errors = openSync(log, 'w');
  const knownFile = known.length > 0 ? join(scratch.temp, 'known.json') : undefined;
  try {
    if (knownFile)
      writeFileSync(
        knownFile,
        JSON.stringify(known.map((each) => ({ ...each, file: join(root, each.file ?? '') }))),
      );
    const child = spawn(process.execPath, args, {
      cwd: join(root, test.cwd),
      env: {
        ...process.env,
        ...compileCacheEnv(),
        ...test.env,
        ...env,
        [OUTCOMES_FILE]: outcomes,
        [KNOWN_FILE]: knownFile,
      },
      stdio: ['ignore', 'ignore', errors],
      // A process group of its own, so that its workers end with it.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    scratch.adopt(child);
    const [code, signal] = await exitOf(child, seconds);
    const ending = () =>
      `${test.runner} ended with ${signal ?? `code ${code}`}.\n${scratch.scrub(tidyMessage(readFileSync(log, 'utf8'), root))}`.trim();
    if (!existsSync(outcomes)) {
      throw new UserError(
        'runner-failed',
        `The tests could not run: ${ending()}`,
        `Run the tests of ${project.name} by themselves, and mend what stops them.`,
      );
    }
    const run = tidyRun(JSON.parse(readFileSync(outcomes, 'utf8')) as TestRun, root);
    const faults = run.faults.map((fault) => ({ ...fault, message: scratch.scrub(fault.message) }));
    const explained = faults.length > 0 || run.tests.some(({ status }) => status === 'failed');
    return { ...run, faults: code === 0 || explained ? faults : [{ kind: 'run-failed', message: ending() }] };
  } finally {
    closeSync(errors);
    scratch.remove();
  }
}

async function exitOf(child: ChildProcess, seconds: number) {
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    return (await once(child, 'exit', { signal })) as [code: number | null, signal: string | null];
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new UserError(
      'tests-hung',
      `The tests had not ended after ${seconds} s.`,
      'Look for a loop that never ends or a handle that stays open. If they need longer, raise "testTimeout".',
    );
  }
}
