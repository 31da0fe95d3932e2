import type { PartialStrykerOptions } from '@stryker-mutator/api/core';
import type { Finding } from '../report/model.js';
import { noTestTarget, runnerVersion } from '../runners/project-runner.js';
import { isTooNew } from '../supported-versions.js';
import type { ProjectFacts } from '../workspace/model.js';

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
  if (name === undefined)
    throw noTestTarget(project, 'name another Stryker runner as "testRunner" in the Stryker config');
  if (name !== 'vitest' && name !== 'jest') return { name, stock: true, notices: [] };
  const version = runnerVersion(project, name);
  const untested = isTooNew(name, version);
  const message = `${name} ${version} is newer than any tested version, so Stryker's own runner ran the tests, which is slower.`;
  const notices = untested && engine !== 'stock' ? [{ code: 'stock-engine', message }] : [];
  return { name, version, stock: engine === 'stock' || untested, notices };
}
