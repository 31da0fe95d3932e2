import type { ExecutorContext, ProjectConfiguration } from '@nx/devkit';
import type { Member, SpecSources, Task } from '../checks/task.js';
import { mergeBaseCommand, SINCE_ENV } from '../plugin/option-inputs.js';
import { BEHAVIORAL_CHECK, SPEC_CHECK, type PluginMetadata } from '../plugin/names.js';
import { WORKSPACE_PROJECT } from '../report/folders.js';
import { UserError } from '../user-error.js';
import { mergeBase } from '../workspace/git.js';
import { projectFacts } from '../workspace/project-facts.js';
import type { BehavioralCheckOptions } from './behavioral-check/schema.js';
import { configuredOptions, listOf, taskOptions } from './task-options.js';

/** Puts what Nx hands to an executor in the terms of the checks. */
export async function readTask(given: BehavioralCheckOptions, context: ExecutorContext): Promise<Task> {
  const { root, projectGraph: graph, projectName: name = '', targetName = '', configurationName } = context;
  const configOf = (project: string): ProjectConfiguration => graph.nodes[project]?.data ?? { root: '.' };
  const options = taskOptions(given, configOf(name), context);
  const tasks = Object.values(context.taskGraph?.tasks ?? {}).map(({ target }) => target);
  const member = async (
    project: string,
    { specs, idPattern }: Pick<BehavioralCheckOptions, 'idPattern'> & { specs?: string | readonly string[] },
  ): Promise<Member> => ({
    project: await projectFacts(root, graph, project),
    sources: { specs: listOf(specs), found: metadataOf(configOf(project))?.found, idPattern },
  });
  const whole = configOf(WORKSPACE_PROJECT);
  const rootSources: SpecSources = {
    specs: listOf(metadataOf(whole)?.specs),
    found: metadataOf(whole)?.found ?? [],
    idPattern: configuredOptions(whole, configurationName).idPattern ?? options.idPattern,
  };
  return {
    ...(await member(name, options)),
    options,
    rootSources,
    isShardTarget: targetName.startsWith(`${BEHAVIORAL_CHECK}-shard-`),
    hasCompany: tasks.some(({ project, target }) => project !== name && target === targetName),
    members: () =>
      Promise.all(
        Object.keys(graph.nodes)
          .filter((each) => each !== WORKSPACE_PROJECT && configOf(each).targets?.[SPEC_CHECK])
          .sort()
          .map((each) => member(each, configuredOptions(configOf(each), configurationName))),
      ),
    follows: (project, target) => tasks.some((each) => each.project === project && each.target === target),
    assertHashed: (since) => assertHashed(since, context),
  };
}

function metadataOf({ metadata }: ProjectConfiguration): PluginMetadata | undefined {
  return (metadata as { specCheck?: PluginMetadata } | undefined)?.specCheck;
}

/** A pass that was stored under the ref's name alone would be replayed after the ref has moved. */
function assertHashed(since: string, { root, target }: ExecutorContext): void {
  const base = mergeBase(root, since);
  if (!target?.cache || process.env['NX_SKIP_NX_CACHE'] === 'true') return;
  const command = mergeBaseCommand(since);
  const covers = (input: { env?: string; runtime?: string }) =>
    input.env === SINCE_ENV
      ? process.env[SINCE_ENV]?.includes(base)
      : command !== undefined && input.runtime === command;
  if (target.inputs?.some((input) => typeof input === 'object' && covers(input as { env?: string }))) return;
  throw new UserError(
    'unhashed-since',
    `Nx's hash of this task does not cover the commit that "${since}" stands for, so a pass could be replayed after that ref moves.`,
    `If you set "inputs" on the target, add "..." to them. If the task runs on another machine than the command, set ${SINCE_ENV} there to the output of "git merge-base ${since} HEAD".`,
  );
}
