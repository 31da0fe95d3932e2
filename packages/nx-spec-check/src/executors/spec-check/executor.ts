import type { ExecutorContext } from '@nx/devkit';
import { specCheck } from '../../checks/spec-check.js';
import { readTask } from '../read-task.js';
import type { SpecCheckOptions } from './schema.js';

export default async function executor(options: SpecCheckOptions, context: ExecutorContext) {
  const { outcome } = await specCheck(await readTask(options, context));
  return { success: outcome === 'passed' };
}
