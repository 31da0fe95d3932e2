import { createRequire } from 'node:module';
import { resolveFrom } from '../installed.js';

/** The project's Jest, or a package that it leads to. */
export function load(...chain: string[]): unknown {
  return createRequire(import.meta.url)(resolveFrom(process.cwd(), 'jest', ...chain));
}
