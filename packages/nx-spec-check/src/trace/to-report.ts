import type { FeatureReport, Finding, Report } from '../report/model.js';

/** These mean that the check could not run, rather than that it found something. */
const COULD_NOT_RUN = new Set(['unreadable-spec', 'missing-spec', 'bad-report']);

export function toReport(
  features: readonly FeatureReport[],
  findings: readonly Finding[],
  notices: readonly Finding[] = [],
): Report {
  const outcome = findings.some(({ code }) => COULD_NOT_RUN.has(code))
    ? 'error'
    : findings.length > 0
      ? 'failed'
      : 'passed';
  return { schemaVersion: 1, outcome, features, findings, notices };
}

/** Parts complaints into those that fail the run and those about drafts, which never do. */
export function partByDraft(
  complaints: readonly Finding[],
  features: readonly { id: string; draft: boolean }[],
) {
  const drafts = new Set<string | undefined>(features.filter(({ draft }) => draft).map(({ id }) => id));
  return {
    findings: complaints.filter(({ feature }) => !drafts.has(feature)),
    notices: complaints.filter(({ feature }) => drafts.has(feature)),
  };
}
