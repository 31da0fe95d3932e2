import { spawnSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs before Node is set up, so it keeps to what older versions have.
export const repository = dirname(dirname(fileURLToPath(import.meta.url)));
export const packageRoot = join(repository, 'packages/nx-spec-check');

/** A failure that needs no stack. */
export class ToolError extends Error {
  constructor(message, status = 1) {
    super(message);
    this.status = status;
  }
}

/** The arguments for `spawn`. On Windows, npm and the bins of packages are scripts that need a shell. */
export function spawnArguments(command, args, options) {
  if (process.platform !== 'win32') return [command, args, options];
  const line = [command, ...args].map((word) => (/[\s&|<>^]/.test(word) ? `"${word}"` : word)).join(' ');
  return [line, [], { ...options, shell: true }];
}

/** Runs a command from the repository root, and throws unless it succeeds. Returns what it piped out. */
export function run(command, args, options = {}) {
  const { error, status, stdout } = spawnSync(
    ...spawnArguments(command, args, { cwd: repository, stdio: 'inherit', encoding: 'utf8', ...options }),
  );
  if (status === 0) return stdout;
  throw new ToolError(`${[command, ...args].join(' ')}: ${error?.message ?? 'failed'}`, status ?? 1);
}

export function prependPath(...folders) {
  return [...folders, process.env.PATH].join(delimiter);
}
