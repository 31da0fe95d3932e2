import type { FeaturePair } from './criteria.js';
import { formerRoots, rootsOf, type History, type Snapshot } from './history.js';
import { nxSettings, type NxSettings } from './nx-settings.js';
import { featuresByRoot, pairFeatures } from './spec-history.js';

export interface Side {
  readonly snapshot: Snapshot;
  readonly settings: NxSettings;
}

export interface ComparedProject {
  readonly root: string;
  readonly formerRoot: string;
  /** Whether a spec that was no draft, its own or a root-level one, bore on it at the merge base. */
  readonly wasGated: boolean;
  readonly isGated: boolean;
}

/** What the guards look at: the workspace at the merge base and now. */
export interface Comparison {
  readonly history: History;
  readonly before: Side;
  readonly after: Side;
  readonly projects: readonly ComparedProject[];
  readonly features: readonly FeaturePair[];
}

export function compare(history: History): Comparison {
  const before = { snapshot: history.before, settings: nxSettings(history.before) };
  const after = { snapshot: history.after, settings: nxSettings(history.after) };
  const old = featuresByRoot(before.snapshot, before.settings);
  const now = featuresByRoot(after.snapshot, after.settings);
  const binds = (features: typeof old, root: string) =>
    [root, '.'].some((each) => features.get(each)?.some(({ draft }) => !draft));
  const former = formerRoots(history);
  return {
    history,
    before,
    after,
    projects: rootsOf(history.after).map((root) => ({
      root,
      formerRoot: former(root),
      wasGated: binds(old, former(root)),
      isGated: binds(now, root),
    })),
    features: pairFeatures(history, [...old.values()].flat(), [...now.values()].flat()),
  };
}
