import type { Selection } from '../behavioral/selection.js';
import { compare } from '../guard/comparison.js';
import { conclude, guard, type Guarded } from '../guard/guard.js';
import { nxSettings } from '../guard/nx-settings.js';
import { selectChanges, unscopedChanges } from '../guard/select.js';
import { isRootLevel, withFormerFeatures } from '../guard/spec-history.js';
import { findSuspects } from '../guard/suspects.js';
import { ownerAmong } from '../paths.js';
import type { Manifest } from '../trace/model.js';
import { readHistory } from '../workspace/git-history.js';
import type { ProjectFacts } from '../workspace/model.js';

export interface SinceRequest {
  readonly project: ProjectFacts;
  /** A git ref. The comparison is with its merge base, and takes in uncommitted and untracked work. */
  readonly since: string;
  readonly manifest: Manifest;
}

export interface GuardRequest extends SinceRequest {
  /** A reviewer accepts what the guard finds. */
  readonly accept?: boolean;
  /** On the project that stands for the workspace. */
  readonly wholeWorkspace?: boolean;
}

/** The lines and the criteria of a project that have to be mutated after a change. */
export async function selectSince({ project, since, manifest }: SinceRequest): Promise<Selection> {
  const history = readHistory(project.workspaceRoot, since);
  return selectChanges(
    history,
    project,
    withFormerFeatures(history, manifest.features, ownerAmong(project.projectRoots)),
  );
}

/** On a project, its suspect criteria. On the whole workspace, those of root-level specs, and the rest of the guard. */
export async function guardSince({
  project,
  since,
  manifest,
  accept,
  wholeWorkspace = false,
}: GuardRequest): Promise<Guarded> {
  const history = readHistory(project.workspaceRoot, since);
  const owner = ownerAmong(project.projectRoots);
  const rootLevel = isRootLevel(nxSettings(history.after));
  const judged = manifest.features.filter(
    ({ spec }) => wholeWorkspace === (owner(spec) === '.' && project.root !== '.' && rootLevel(spec)),
  );
  const suspects = findSuspects(history, withFormerFeatures(history, judged, owner), manifest.tests);
  if (wholeWorkspace) return conclude([...guard(compare(history)), ...suspects], history, accept);
  const { findings, notices } = conclude(suspects, history, accept);
  return { findings, notices: [...notices, ...unscopedChanges(history, project, manifest.features)] };
}

/** The part of the guard that needs neither Nx nor a test run. */
export function guardWorkspace({
  workspaceRoot,
  since,
  accept,
}: {
  workspaceRoot: string;
  since: string;
  accept?: boolean;
}): Guarded {
  const history = readHistory(workspaceRoot, since);
  return conclude(guard(compare(history)), history, accept);
}
