import type { Specs } from '../spec/model.js';
import { judgeCriteria } from './judge-criteria.js';
import type { Manifest } from './model.js';
import { partByDraft, toReport } from './to-report.js';
import type { Traced } from './trace.js';

export interface MergeRequest {
  /** The root-level specs. */
  readonly shared: Specs;
  /** One for each project, in a stable order. */
  readonly manifests: readonly Manifest[];
}

/** The root-level specs, and the tests of every project that cite them. */
export function mergeManifests({ shared: { features }, manifests }: MergeRequest): Manifest {
  const specOf = new Map(features.map(({ id, spec }) => [id, spec]));
  const tests = manifests.flatMap((manifest) => {
    const same = new Set(
      manifest.features.filter(({ id, spec }) => specOf.get(id) === spec).map(({ id }) => id),
    );
    return manifest.tests
      .map((test) => ({ ...test, cites: test.cites.filter(({ feature }) => same.has(feature)) }))
      .filter(({ cites }) => cites.length > 0);
  });
  return { features, tests };
}

/** One status for each criterion of the root-level specs. */
export function traceMerged(request: MergeRequest): Traced {
  const { shared } = request;
  const manifest = mergeManifests(request);
  const judged = judgeCriteria(manifest.features, manifest.tests);
  const { findings, notices } = partByDraft(judged.complaints, manifest.features);
  const report = toReport(
    judged.features,
    [...shared.findings, ...findings],
    [...(shared.notices ?? []), ...notices],
  );
  return { report, manifest };
}
