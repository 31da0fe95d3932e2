import type { ExecutorContext } from '@nx/devkit';
import { behavioralCheck } from '../../checks/behavioral-check.js';
import { readTask } from '../read-task.js';
import type { BehavioralCheckOptions } from './schema.js';

export default async function executor(options: BehavioralCheckOptions, context: ExecutorContext) {
  const { outcome } = await behavioralCheck(await readTask(options, context));
  return { success: outcome === 'passed' };
}
