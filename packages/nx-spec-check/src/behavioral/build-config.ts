import type { PartialStrykerOptions } from '@stryker-mutator/api/core';
import { DEFAULTS } from '../defaults.js';
import { PLUGIN_URL, RUNNER_NAME, type PluginSettings } from '../stryker/settings.js';
import { UserError } from '../user-error.js';
import type { MutationPlan } from './plan.js';

/** The plugin times each test, and restarts a worker that hangs. Stryker's limit for a whole mutant only backs that up. */
const BACKSTOP_MS = 3_600_000;

/**
 * The Stryker config that runs a plan's tests, and no others, against a plan's code. Stock Stryker has no test filter,
 * so the config names this package's plugin, which runs the base config's `testRunner` in turn.
 */
export function buildStrykerConfig(
  plan: Pick<MutationPlan, 'mutate' | 'tests'>,
  baseConfig: PartialStrykerOptions,
): PartialStrykerOptions {
  const { testRunner: runner, timeoutMS = DEFAULTS.timeoutMS } = baseConfig;
  if (runner === undefined || runner === 'command') {
    throw new UserError(
      'no-runner',
      'The Stryker config names no runner that reports single tests.',
      'Set "testRunner" to "vitest", "jest" or another Stryker runner.',
    );
  }
  const configFile = (baseConfig[runner] as { configFile?: string } | undefined)?.configFile;
  const specCheck: PluginSettings = {
    runner,
    timeoutMS,
    tests: plan.tests,
    ...(configFile && { configFile }),
  };
  return {
    ...baseConfig,
    mutate: [...plan.mutate],
    testRunner: RUNNER_NAME,
    appendPlugins: [...(baseConfig.appendPlugins ?? []), PLUGIN_URL],
    ignorers: [...(baseConfig.ignorers ?? []), RUNNER_NAME],
    coverageAnalysis: 'perTest',
    disableBail: true,
    // It would make module-level mutants survive falsely.
    testFiles: [],
    // It would keep a kill after the test's helper has changed.
    incremental: false,
    timeoutMS: BACKSTOP_MS,
    specCheck,
  };
}
