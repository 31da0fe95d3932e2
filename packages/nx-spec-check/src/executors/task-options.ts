import { parseArgs } from 'node:util';
import type { ExecutorContext, ProjectConfiguration } from '@nx/devkit';
import type { CheckOptions } from '../checks/task.js';
import { BEHAVIORAL_CHECK, SPEC_CHECK } from '../plugin/names.js';
import type { BehavioralCheckOptions } from './behavioral-check/schema.js';

/** What a project's configuration sets on either check. A shard has its options from here. */
export function configuredOptions(
  { targets = {} }: ProjectConfiguration,
  configuration?: string,
): BehavioralCheckOptions {
  const layers = [SPEC_CHECK, BEHAVIORAL_CHECK].flatMap((name) => {
    const { options, configurations = {}, defaultConfiguration = '' } = targets[name] ?? {};
    return [options, configurations[configuration ?? ''] ?? configurations[defaultConfiguration]];
  });
  return Object.assign({}, ...layers);
}

export function taskOptions(
  given: BehavioralCheckOptions,
  project: ProjectConfiguration,
  context: ExecutorContext,
): CheckOptions {
  const options = { ...configuredOptions(project, context.configurationName), ...given };
  const text = (name: 'since' | 'feature' | 'ac') => {
    const value = options[name];
    return typeof value === 'number' ? (asTyped(name, context) ?? String(value)) : value || undefined;
  };
  return {
    ...options,
    specs: listOf(options.specs),
    junit: listOf(options.junit),
    since: text('since'),
    feature: text('feature'),
    ac: text('ac'),
  };
}

export function listOf(value: string | readonly string[] | undefined): string[] | undefined {
  const list = [value ?? []].flat();
  return list.length > 0 ? list : undefined;
}

export function currentTask({ taskGraph, projectName, targetName }: ExecutorContext) {
  const tasks = Object.values(taskGraph?.tasks ?? {});
  return tasks.find(({ target }) => target.project === projectName && target.target === targetName);
}

/** Nx turns what looks like a number into one, and criterion 3.10 is not 3.1. */
function asTyped(name: string, context: ExecutorContext): string | undefined {
  const args = currentTask(context)?.overrides['__overrides_unparsed__'] as string[] | undefined;
  const { values } = parseArgs({ args: args ?? [], options: { [name]: { type: 'string' } }, strict: false });
  return values[name]?.toString();
}
