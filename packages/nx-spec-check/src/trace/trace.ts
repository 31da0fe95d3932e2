import type { Report } from '../report/model.js';
import { withUniqueIds } from '../spec/feature-name.js';
import type { Specs } from '../spec/model.js';
import { citeTests } from './cite-tests.js';
import { judgeCriteria } from './judge-criteria.js';
import type { Manifest, TestRun } from './model.js';
import { faultFinding, strayFailures } from './run-findings.js';
import { partByDraft, toReport } from './to-report.js';

export interface Traced {
  readonly report: Report;
  readonly manifest: Manifest;
}

/**
 * `spec-check` without its I/O. The criteria of `shared`, the root-level specs, may be cited here,
 * but they are judged when the manifests of all projects are merged.
 */
export function trace(
  specs: Specs,
  run: TestRun,
  shared: Pick<Specs, 'features'> = { features: [] },
): Traced {
  const others = shared.features.filter(
    ({ spec }) => !specs.features.some((feature) => feature.spec === spec),
  );
  const own = withUniqueIds(specs.features, others);
  const cited = citeTests(run.tests, { own, shared: others, projectRoot: specs.projectRoot });
  const tests = cited.tests.filter(({ cites }) => cites.length > 0);
  const judged = judgeCriteria(own, tests);
  // When nothing ran, the cause is the one finding worth reading.
  const nothingRan = run.tests.length === 0 && run.faults.length > 0;
  const complaints = partByDraft(nothingRan ? [] : judged.complaints, own);
  const features = [...own, ...others];
  const onlyDrafts = features.length > 0 && features.every(({ draft }) => draft);
  const findings = [
    ...specs.findings,
    ...run.faults.map(faultFinding),
    ...strayFailures(cited.tests, own, others),
    ...complaints.findings,
    ...(onlyDrafts ? [] : cited.findings),
  ];
  const notices = [...(specs.notices ?? []), ...complaints.notices, ...(onlyDrafts ? cited.findings : [])];
  return { report: toReport(judged.features, findings, notices), manifest: { features, tests } };
}

/** The criteria of some specs, before any test has run. */
export function listSpecs({ features, findings, notices }: Specs): Report {
  return toReport(judgeCriteria(features, []).features, findings, notices);
}
