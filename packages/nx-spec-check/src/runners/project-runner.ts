import { join } from 'node:path';
import { assertSupported } from '../supported-versions.js';
import { UserError } from '../user-error.js';
import type { ProjectFacts, RunnerName } from '../workspace/model.js';
import { installedVersion } from './installed.js';

/** The version of a runner that a project would load. One that is absent or too old is an error. */
export function runnerVersion({ workspaceRoot, root, name }: ProjectFacts, runner: RunnerName): string {
  let version: string;
  try {
    version = installedVersion(join(workspaceRoot, root), runner);
  } catch {
    throw new UserError('no-runner', `${runner} is not installed for ${name}.`, `Install ${runner}.`);
  }
  assertSupported(runner, version);
  return version;
}

/** @param alternative What would do in place of a test target. */
export function noTestTarget({ name }: ProjectFacts, alternative: string): UserError {
  const message = `${name} has no test target that runs Vitest or Jest.`;
  return new UserError('no-runner', message, `Add one, or ${alternative}.`);
}
