import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../user-error.js';
import type { ProjectFacts, TestSetup } from '../../workspace/model.js';
import { resolveFrom } from '../installed.js';
import { runnerVersion } from '../project-runner.js';

export interface Command {
  /** For Node. */
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

/** The runner's own command line, told to report to us alone, to run every test, and to write nothing. */
export function commandFor(project: ProjectFacts, test: TestSetup): Command {
  if (test.runsAgain) {
    throw new UserError(
      'several-runs',
      `The test target of ${project.name} runs tests more than once, and a failure in a later run would go unseen.`,
      'Join the runs with the "projects" setting of the runner, or move all but one to another target.',
    );
  }
  const folder = join(project.workspaceRoot, project.root);
  const bin = binOf(project, test);
  const config = test.configFile ? ['--config', join(project.workspaceRoot, test.configFile)] : [];
  const shared = [...(test.args ?? []), ...config, '--bail=0', '--passWithNoTests'];
  if (test.runner === 'vitest') {
    const own = ['--includeTaskLocation', '--coverage.enabled=false', '--watch=false'];
    return { args: [bin, 'run', ...shared, ...own, `--reporter=${beside('vitest-reporter.js')}`], env: {} };
  }
  const own = ['--ci', '--coverage=false', `--testRunner=${beside('jest-circus.cjs')}`];
  return {
    args: [bin, ...shared, ...own, `--reporters=${beside('jest-reporter.js')}`],
    env: {
      NX_SPEC_CHECK_CIRCUS: resolveFrom(folder, 'jest', '@jest/core', 'jest-config', 'jest-circus/runner'),
    },
  };
}

function beside(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

function binOf(project: ProjectFacts, { runner }: TestSetup): string {
  runnerVersion(project, runner);
  const file = resolveFrom(join(project.workspaceRoot, project.root), `${runner}/package.json`);
  const { bin } = createRequire(file)(file) as { bin: string | Record<string, string> };
  return join(dirname(file), typeof bin === 'string' ? bin : (bin[runner] ?? ''));
}
