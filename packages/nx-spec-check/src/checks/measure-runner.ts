import { join } from 'node:path';
import type { PartialStrykerOptions } from '@stryker-mutator/api/core';
import type { Finding } from '../report/model.js';
import { installedVersion } from '../runners/installed.js';
import { UserError } from '../user-error.js';
import type { ProjectFacts } from '../workspace/model.js';

/** The major versions in which the warm workers and the hooks into `expect` are tested. */
const TESTED = { vitest: [3, 5], jest: [29, 30] } as const;

export interface RunnerChoice {
  readonly name: string;
  readonly version?: string;
  readonly stock: boolean;
  readonly notices: readonly Finding[];
}

/** The base config's runner, else the project's. */
export function chooseRunner(
  project: ProjectFacts,
  baseConfig: PartialStrykerOptions,
  engine = 'auto',
): RunnerChoice {
  const name = baseConfig.testRunner ?? project.test?.runner;
  if (name === undefined) {
    throw new UserError(
      'no-runner',
      `${project.name} has no test target that runs Vitest or Jest.`,
      'Add one, or name another Stryker runner as "testRunner" in the Stryker config.',
    );
  }
  if (name !== 'vitest' && name !== 'jest') return { name, stock: true, notices: [] };
  const [oldest, newest] = TESTED[name];
  const version = versionOf(project, name);
  const major = Number.parseInt(version);
  if (major < oldest) {
    throw new UserError(
      'unsupported-version',
      `${name} ${version} is not supported.`,
      `Upgrade to ${name} ${oldest} or later.`,
    );
  }
  const message = `${name} ${version} is newer than any tested version, so Stryker's own runner ran the tests, which is slower.`;
  const notices = major > newest && engine !== 'stock' ? [{ code: 'stock-engine', message }] : [];
  return { name, version, stock: engine === 'stock' || major > newest, notices };
}

function versionOf(project: ProjectFacts, name: string): string {
  try {
    return installedVersion(join(project.workspaceRoot, project.root), name);
  } catch {
    throw new UserError(
      'no-runner',
      `${name} is not installed for ${project.name}.`,
      `Install ${name}, or mend "testRunner" in the Stryker config.`,
    );
  }
}
