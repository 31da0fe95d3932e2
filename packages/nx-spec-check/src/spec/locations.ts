// The Nx plugin loads this file while it builds the project graph, so it imports nothing.

/** Every file that may be a spec. `isSpecPath` has the last word. */
export const SPEC_GLOB = '**/{SPEC.md,spec.md,*.spec.md,specs/**/*.md}';

const NEVER_A_SPEC = [
  /(?:^|\/)(?:node_modules|\.git|\.nx|\.specify|\.stryker-tmp|openspec\/changes\/archive)\//,
  /(?:^|\/)(?:readme|changelog|_?template)\.md$/i,
  // What Kiro, OpenSpec and Spec Kit write beside a spec repeats its IDs, and defines none.
  /(?:^|\/)(?:\.kiro|openspec)\/.*\/(?:design|tasks|proposal|research)\.md$/,
  /(?:^|\/)specs\/\d+-[^/]+\/(?:(?:plan|tasks|research|data-model|quickstart)\.md$|(?:checklists|contracts)\/)/,
];

/** Whether a file is in one of the usual places for a spec. Its content may still say that it is none. */
export function isSpecPath(path: string): boolean {
  return (isNamedAsSpec(path) || /(?:^|\/)(?:spec|specs\/.*)\.md$/.test(path)) && !isNeverASpec(path);
}

/** Whether the name alone promises criteria, so that finding none is a fault. */
export function isNamedAsSpec(path: string): boolean {
  return /(?:^|\/)SPEC\.md$|\.spec\.md$/.test(path);
}

/** Whether a file is read only when the user names it in full. */
export function isNeverASpec(path: string): boolean {
  return NEVER_A_SPEC.some((pattern) => pattern.test(path));
}
