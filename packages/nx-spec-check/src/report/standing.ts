import type { CriterionReport, FeatureReport, Report } from './model.js';
import { count } from './words.js';

/** What a reader may conclude about a criterion. Every format shows this, so that none can flatter. */
export interface Standing {
  readonly kind:
    'proven' | 'tested' | 'failing' | 'baselined' | 'draft' | 'waived' | 'unchecked' | 'optional';
  readonly mark: string;
  readonly label: string;
}

export function standingOf(report: Report, feature: FeatureReport, criterion: CriterionReport): Standing {
  const { status, verdict, checked, required } = criterion;
  const label = status === 'passed' ? (verdict ?? 'passed') : status;
  const bad = status !== 'passed' || (checked && verdict !== 'killed');
  if (status === 'untested' && !required) return { kind: 'optional', mark: '-', label: 'optional' };
  if (feature.draft) return { kind: 'draft', mark: '-', label: `${label} (draft)` };
  if (criterion.baselined) return { kind: 'baselined', mark: '~', label: `${label} (baseline)` };
  if (criterion.waived && status !== 'failing' && !(bad && isBlamed(report, feature, criterion)))
    return { kind: 'waived', mark: '~', label: 'waived' };
  if (bad) return { kind: 'failing', mark: '✗', label };
  if (checked) return { kind: 'proven', mark: '✓', label };
  if (isMutationRun(report)) return { kind: 'unchecked', mark: '?', label: 'not checked' };
  return { kind: 'tested', mark: '✓', label };
}

function isBlamed({ findings }: Report, { id: feature }: FeatureReport, { id }: CriterionReport): boolean {
  return findings.some((finding) => finding.criterion === id && finding.feature === feature);
}

export function isMutationRun({ target, mutation }: Report): boolean {
  return target === 'behavioral-check' || mutation !== undefined;
}

export interface Row {
  readonly feature: FeatureReport;
  readonly criterion: CriterionReport;
  readonly standing: Standing;
}

export function rowsOf(report: Report, features = report.features): Row[] {
  return features.flatMap((feature) =>
    feature.criteria.map((criterion) => ({
      feature,
      criterion,
      standing: standingOf(report, feature, criterion),
    })),
  );
}

/** The totals of a report, as phrases: `1 of 2 criteria proven`, `1 waived`, `12 mutants`. */
export function totalsOf(report: Report): string[] {
  const rows = rowsOf(report).filter(({ standing }) => standing.kind !== 'optional');
  const having = (kind: Standing['kind']) => rows.filter(({ standing }) => standing.kind === kind).length;
  const some = (kind: Standing['kind'], words: string) =>
    having(kind) > 0 ? `${having(kind)} ${words}` : [];
  const [kind, words] = isMutationRun(report)
    ? (['proven', 'proven'] as const)
    : (['tested', 'tested'] as const);
  const { mutation, findings, outcome } = report;
  return [
    outcome === 'error' ? 'Could not run' : [],
    rows.length > 0 ? `${having(kind)} of ${count(rows.length, 'criterion', 'criteria')} ${words}` : [],
    rows.length === 0 && outcome === 'passed' ? withoutCriteria(report) : [],
    some('unchecked', 'not checked'),
    some('waived', 'waived'),
    some('baselined', 'in the baseline'),
    some('draft', 'in draft'),
    mutation ? count(mutation.total, 'mutant') + (report.since ? ` since ${report.since}` : '') : [],
    mutation?.score === undefined ? [] : `score ${mutation.score}%`,
    outcome === 'failed' ? count(findings.length, 'finding') : [],
  ].flat();
}

function withoutCriteria({ since, notices }: Report): string {
  if (since === undefined) return 'No criteria here';
  const accepted = notices.filter(({ excused }) => excused === 'accepted').length;
  return accepted > 0
    ? `${count(accepted, 'accepted change')} since ${since}`
    : `Nothing weakens the checks since ${since}`;
}

export const DRAFT_NOTE = 'This spec is a draft: it fails nothing, and nothing in it is proven yet.';

export const RULE_NOTES = {
  evidence: 'judged by the values that its assertions saw',
  shared:
    "no asserted values could be recorded, so it is judged by the mutants that no criterion's tests kill",
  own: 'judged by its own kill rate, as "strict" asks',
} as const;
