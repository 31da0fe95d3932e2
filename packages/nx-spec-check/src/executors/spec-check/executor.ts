import { enableCompileCache } from 'node:module';
import type { ExecutorContext } from '@nx/devkit';
import { startTests } from '../../checks/spec-check-start.js';
import { readTask } from '../read-task.js';
import type { SpecCheckOptions } from './schema.js';

export default async function executor(options: SpecCheckOptions, context: ExecutorContext) {
  enableCompileCache();
  const task = await readTask(options, context);
  const { running } = await startTests(task);
  const { specCheck } = await import('../../checks/spec-check.js');
  const { outcome } = await specCheck(task, running);
  return { success: outcome === 'passed' };
}
