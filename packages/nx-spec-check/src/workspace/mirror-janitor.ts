// The entry of the process that outlives a run: it reads process groups from stdin, and cleans up when that closes.
import { text } from 'node:stream/consumers';
import { cleanUp } from './mirror-clean-up.js';

// A task runner that ends a whole process tree must not stop the clean-up.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});

void text(process.stdin).then((lines) => {
  const [, , folder] = process.argv;
  if (folder) cleanUp(lines.split(/\s/).map(Number), folder);
});
