import { enableCompileCache } from 'node:module';
import type { ExecutorContext } from '@nx/devkit';
import { readTask } from '../read-task.js';
import type { BehavioralCheckOptions } from './schema.js';

export default async function executor(options: BehavioralCheckOptions, context: ExecutorContext) {
  enableCompileCache();
  const { behavioralCheck } = await import('../../checks/behavioral-check.js');
  const { outcome } = await behavioralCheck(await readTask(options, context));
  return { success: outcome === 'passed' };
}
