// The entry of the process that outlives a run: it reads process groups from stdin, and cleans up when that closes.
// A negative number takes one back.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';

function end(group: number): void {
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(group), '/t', '/f']);
    else process.kill(-group, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

// A task runner that ends a whole process tree must not stop the clean-up.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});

void text(process.stdin).then((lines) => {
  const groups = new Set(lines.split('\n').map(Number));
  for (const group of groups) if (group > 1 && !groups.has(-group)) end(group);
  const [, , folder] = process.argv;
  if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
});
