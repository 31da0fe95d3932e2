import { enableCompileCache } from 'node:module';
import type { ExecutorContext } from '@nx/devkit';
import type { Task } from '../../checks/task.js';
import { withStrykerLoading } from '../../stryker/stryker-process.js';
import { readTask } from '../read-task.js';
import type { BehavioralCheckOptions } from './schema.js';

export default async function executor(options: BehavioralCheckOptions, context: ExecutorContext) {
  enableCompileCache();
  const task = await readTask(options, context);
  const check = async () => (await import('../../checks/behavioral-check.js')).behavioralCheck(task);
  const { outcome } = await (mayMutate(task) ? withStrykerLoading(check) : check());
  return { success: outcome === 'passed' };
}

function mayMutate({ project, options: { plan, shard, mergeShards } }: Task): boolean {
  return project.test !== undefined && !plan && (shard !== undefined || !mergeShards);
}
