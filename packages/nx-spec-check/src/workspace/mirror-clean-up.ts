import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';

/**
 * Ends a run's processes and removes its folder.
 * @param numbers Of process groups. A negative one takes that group back.
 */
export function cleanUp(numbers: readonly number[], folder: string): void {
  const groups = new Set(numbers);
  for (const group of groups) if (group > 1 && !groups.has(-group)) end(group);
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}

function end(group: number): void {
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(group), '/t', '/f']);
    else process.kill(-group, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
