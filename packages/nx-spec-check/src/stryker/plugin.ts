import type { StrykerOptions } from '@stryker-mutator/api/core';
import type { NodePath } from '@stryker-mutator/api/ignore';
import {
  commonTokens,
  declareFactoryPlugin,
  declareValuePlugin,
  PluginKind,
  tokens,
} from '@stryker-mutator/api/plugin';
import type { Reporter } from '@stryker-mutator/api/report';
import type { ChildMessage } from './child.js';
import { plan, wrapUp } from './in-process.js';
import { RUNNER_NAME } from './settings.js';
import { SpecCheckRunner } from './test-runner.js';

const createRunner = (options: StrykerOptions) => new SpecCheckRunner(options);
createRunner.inject = tokens(commonTokens.options);

/** Stryker takes the name in `"~run"() {}` for a string, and then fails to place the mutant. */
const quotedMethodNames = {
  shouldIgnore(path: NodePath): string | undefined {
    const { key, node, parent } = path as {
      key: unknown;
      node: { type: string };
      parent: { type: string; computed?: boolean };
    };
    const named =
      key === 'key' && node.type === 'StringLiteral' && !parent.computed && parent.type.endsWith('Method');
    return named ? 'The name of a method' : undefined;
  },
};

function createProgress(): Reporter {
  const progress = { kind: 'progress' as const, done: 0, total: 0 };
  let told = 0;
  return {
    onMutationTestingPlanReady({ mutantPlans }) {
      plan.mutants = mutantPlans.map(({ mutant }) => mutant);
      progress.total = mutantPlans.filter(
        (each) => 'runOptions' in each && each.runOptions.testFilter?.length !== 0,
      ).length;
    },
    onMutantTested({ status }) {
      if (status === 'Ignored' || status === 'NoCoverage') return;
      progress.done = Math.min(progress.total, progress.done + 1);
      if (progress.done < progress.total && performance.now() - told < 100) return;
      told = performance.now();
      process.send?.(progress satisfies ChildMessage);
    },
    wrapUp: () => wrapUp.run(),
  };
}
createProgress.inject = tokens();

export const strykerPlugins = [
  declareFactoryPlugin(PluginKind.TestRunner, RUNNER_NAME, createRunner),
  declareValuePlugin(PluginKind.Ignore, RUNNER_NAME, quotedMethodNames),
  declareFactoryPlugin(PluginKind.Reporter, RUNNER_NAME, createProgress),
];

export const strykerValidationSchema = {
  properties: { specCheck: { type: 'object' }, vitest: { type: 'object' }, jest: { type: 'object' } },
};
