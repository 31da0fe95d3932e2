import { join, relative, sep } from 'node:path';

// Nx hashes only the text of an option, while a ref moves and a file changes. These carry what the text stands for.
export const SINCE_ENV = 'NX_SPEC_CHECK_SINCE';
export const OPTIONS_ENV = 'NX_SPEC_CHECK_OPTIONS';
export const JUNIT_ENV = 'NX_SPEC_CHECK_JUNIT';

/** The runtime input for a `since` in a config file. There is none for a ref that a shell could misread. */
export function mergeBaseCommand(ref: string): string | undefined {
  return /^[\p{L}\d_][\p{L}\d_./~^@{}+-]*$/u.test(ref) ? `git merge-base "${ref}" HEAD` : undefined;
}

/** The runtime input for files that Nx may not list. Before 23.3 it has no fileset for those that git ignores. */
export function digestCommand(
  workspaceRoot: string,
  projectRoot: string,
  patterns: readonly string[],
): string {
  const script = relative(workspaceRoot, join(import.meta.dirname, 'print-digest.js')).replaceAll(sep, '/');
  return `node "${script}" ${Buffer.from(JSON.stringify([projectRoot, ...patterns])).toString('base64url')}`;
}
