import { createRequire } from 'node:module';
import { posix } from 'node:path';
import type picomatch from 'picomatch';

/** Whether a file is matched by one of these globs, or lies in such a folder. A negation is left out. */
export function matcher(patterns: readonly string[]): (file: string) => boolean {
  const positive = [...new Set(patterns)].filter((pattern) => /^[^!]/.test(pattern));
  if (positive.length === 0) return () => false;
  // Most workspaces have no pattern, and every command waits for what the plugin loads.
  const compile = createRequire(import.meta.url)('picomatch') as typeof picomatch;
  return compile(
    positive.flatMap((each) => [posix.normalize(each), posix.join(each, '**')]),
    { dot: true },
  );
}
