// The Nx plugin loads this file while it builds the project graph, so it imports nothing.

/** Every file that may be a spec. `isSpecPath` has the last word. */
export const SPEC_GLOB = '**/{SPEC.md,*.spec.md,specs/**/*.md}';

/** Folders that hold no spec of the user's, and the archive of OpenSpec's finished changes. */
const FOREIGN = /(?:^|\/)(?:node_modules|\.git|\.nx|\.specify|\.stryker-tmp|openspec\/changes\/archive)\//;
/** What Spec Kit, Kiro and OpenSpec write beside a spec. These files repeat its IDs, and define none. */
const COMPANION =
  /\/(?:plan|tasks|design|research|data-model|quickstart|proposal|readme|changelog|[^/]*template)\.md$|\/specs\/[^/]+\/(?:checklists|contracts)\//i;

/** Whether a file is in one of the usual places for a spec. Its content may still say that it is none. */
export function isSpecPath(path: string): boolean {
  if (FOREIGN.test(path)) return false;
  if (isNamedAsSpec(path)) return true;
  if (!/(?:^|\/)specs\/.*\.md$/.test(path)) return false;
  return !COMPANION.test(`/${path}`);
}

/** Whether the name alone promises criteria, so that finding none is a fault. */
export function isNamedAsSpec(path: string): boolean {
  return /(?:^|\/)SPEC\.md$|\.spec\.md$/.test(path);
}
