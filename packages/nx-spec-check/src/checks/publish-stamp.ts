import * as v from 'valibot';
import { isInside } from '../paths.js';
import { UserError } from '../user-error.js';
import { digestInputs, type InputScope, type WorkspaceFiles } from '../workspace/git-inputs.js';
import { mergeBase } from '../workspace/git.js';

export const STAMP_FILE = 'inputs.json';

/** For a merge of parts that Nx has just run. It is no error, since another task may have written the file. */
export const OUTDATED_PART = {
  code: 'outdated-part',
  message: 'A file has changed since a part of this result was checked, so the result is out of date.',
};

const Paths = v.array(v.string());
export const StampSchema = v.object({
  projectRoot: v.string(),
  dependencyRoots: Paths,
  projectRoots: Paths,
  specs: Paths,
  digest: v.string(),
  since: v.optional(v.string()),
  mergeBase: v.optional(v.string()),
});

/** Lies beside a report and says what it was made from. File times cannot: Nx restores reports from its cache. */
export type Stamp = v.InferOutput<typeof StampSchema>;

export function stampOf(
  workspaceRoot: string,
  scope: InputScope,
  since?: string,
  files?: WorkspaceFiles,
): Stamp {
  const { projectRoot, dependencyRoots = [], projectRoots = [], specs = [] } = scope;
  const needed = [projectRoot, ...dependencyRoots];
  const nested = projectRoots.filter(
    (root) => !needed.includes(root) && needed.some((outer) => isInside(outer, root)),
  );
  const own = {
    projectRoot,
    dependencyRoots: dependencyRoots.toSorted(),
    projectRoots: nested.sort(),
    specs: specs.toSorted(),
  };
  return {
    ...own,
    digest: digestInputs({ workspaceRoot, ...own }, files),
    since,
    mergeBase: baseOf(workspaceRoot, since),
  };
}

/** Why a stamp no longer holds. Nothing while it does. */
export function staleness(workspaceRoot: string, stamp: Stamp, files: WorkspaceFiles): string | undefined {
  // Its parts are cached under the files as they were before, so putting those back brings it back too.
  if (stamp.digest === '')
    return 'Files have changed while they were checked. If Nx replays this result, run "nx reset".';
  if (digestInputs({ workspaceRoot, ...stamp }, files) !== stamp.digest)
    return 'Files have changed since they were checked.';
  if (baseOf(workspaceRoot, stamp.since) !== stamp.mergeBase)
    return `"${stamp.since}" has moved since it was written.`;
  return undefined;
}

function baseOf(workspaceRoot: string, since?: string): string | undefined {
  try {
    return since === undefined ? undefined : mergeBase(workspaceRoot, since);
  } catch (error) {
    // The report itself says what is wrong with the ref.
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
