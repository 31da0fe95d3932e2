import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Has a Node process, and those that it starts, keep their compiled code where `enableCompileCache()` would. */
export function compileCacheEnv(): Record<string, string> {
  return { NODE_COMPILE_CACHE: process.env['NODE_COMPILE_CACHE'] ?? join(tmpdir(), 'node-compile-cache') };
}
