import type { TargetConfiguration } from '@nx/devkit';
import type { Declared, Dependency, Input } from './declared.js';
import { junitInputs, workspaceInputs, type WorkspaceFiles } from './inputs.js';
import { BEHAVIORAL_CHECK, shardFolder, shardTarget, SPEC_CHECK } from './names.js';
import { reportFolder, WORKSPACE_PROJECT, type Target } from '../report/folders.js';

type Targets = Record<string, TargetConfiguration>;

export interface TargetContext {
  /** The name that the plugin is installed under. */
  readonly plugin: string;
  readonly declared: Declared;
  readonly workspace: WorkspaceFiles;
}

const DESCRIPTIONS = {
  [SPEC_CHECK]: 'Checks that each acceptance criterion has a test that ran and passed',
  [BEHAVIORAL_CHECK]: "Checks that each criterion's tests fail when the code is wrong",
};

/** With several shards, each gets a target, and `behavioral-check` merges them. */
export function projectTargets(
  root: string,
  inputs: readonly Input[],
  shards: number,
  context: TargetContext,
): Targets {
  const { declared, workspace } = context;
  const tests = declared.testDependsOn;
  const traced = [...tests, after(SPEC_CHECK)];
  const indices = shards > 1 ? Array.from({ length: shards }, (_, at) => at + 1) : [];
  const merged = indices.map((index) => after(shardTarget(index)));
  const behavioral = target(context, BEHAVIORAL_CHECK, root, inputs, [...traced, ...merged]);
  const shard = (index: number): TargetConfiguration => ({
    ...target(context, BEHAVIORAL_CHECK, root, inputs, traced),
    options: { shard: `${index}/${shards}` },
    outputs: [`{workspaceRoot}/${shardFolder(root, { index, count: shards })}`],
    metadata: {
      description: `Runs part ${index} of ${shards} of the mutants, for ${BEHAVIORAL_CHECK} to merge`,
    },
  });
  return {
    [SPEC_CHECK]: target(
      context,
      SPEC_CHECK,
      root,
      [...inputs, ...junitInputs(root, declared, workspace)],
      tests,
    ),
    [BEHAVIORAL_CHECK]: {
      ...behavioral,
      ...(shards > 1 && { options: { mergeShards: shards } }),
      // Nx drops an output whose option is not set.
      outputs: [...(behavioral.outputs ?? []), `{workspaceRoot}/${shardFolder(root, '{options.shard}')}`],
    },
    ...Object.fromEntries(indices.map((index) => [shardTarget(index), shard(index)])),
  };
}

/** Without root-level specs there is nothing to merge, and the guard waits for no project. */
export function workspaceTargets(context: TargetContext): Targets {
  const { declared, workspace } = context;
  const parts = (check: Target) => (workspace.specs.length > 0 ? [{ ...after(check), projects: ['*'] }] : []);
  const make = (check: Target, dependsOn: Dependency[]) =>
    target(context, check, WORKSPACE_PROJECT, workspaceInputs(declared), dependsOn);
  return {
    [SPEC_CHECK]: make(SPEC_CHECK, parts(SPEC_CHECK)),
    [BEHAVIORAL_CHECK]: make(BEHAVIORAL_CHECK, [after(SPEC_CHECK), ...parts(BEHAVIORAL_CHECK)]),
  };
}

function after(name: string) {
  return { target: name, params: 'forward' as const };
}

function target(
  { plugin, declared }: TargetContext,
  check: Target,
  root: string,
  inputs: readonly Input[],
  dependsOn: readonly Dependency[],
): TargetConfiguration {
  return {
    executor: `${plugin}:${check}`,
    cache: true,
    inputs: [...inputs],
    outputs: [`{workspaceRoot}/${reportFolder(root, check)}`],
    // A task learns of `--configuration` only if its own target has one of that name.
    ...(declared.configurations.length > 0 && {
      configurations: Object.fromEntries(declared.configurations.map((name) => [name, {}])),
    }),
    // Nx rewrites these entries in place.
    dependsOn: dependsOn.map((entry) => (typeof entry === 'string' ? entry : { ...entry })),
    metadata: { description: DESCRIPTIONS[check] },
  };
}
