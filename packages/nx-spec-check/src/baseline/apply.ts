import type { CriterionReport, Finding, Report } from '../report/model.js';
import { BASELINE_FILE, describeEntry, entryKey, type BaselineEntry } from './model.js';

/** These say that the run or the change is unsound, not that a criterion is behind: no baseline excuses them. */
const NEVER_EXCUSED = /^(?:load-failed|run-failed|bad-report|weak-change|guard-.*)$/;
const FIXED = 'baseline-fixed';

export interface Run {
  readonly projectRoot: string;
  readonly target: BaselineEntry['target'];
  /** Only some mutants were run, so the project's score is unknown. */
  readonly partial?: boolean;
}

/** Turns the findings that the baseline lists into notices, and points out entries that are mended. */
export function applyBaseline(given: Report, baseline: readonly BaselineEntry[], run: Run): Report {
  const report = withoutBaseline(given);
  if (report.outcome === 'error') return report;
  const describe = describer(report, run);
  const own = baseline.filter(({ project }) => project === run.projectRoot);
  const known = new Map(own.map((entry) => [entryKey(entry), { entry, met: 0 }]));
  const findings: Finding[] = [];
  const excused: Finding[] = [];
  for (const finding of report.findings) {
    const now = describe(finding);
    const match = NEVER_EXCUSED.test(finding.code) ? undefined : known.get(entryKey(now));
    const floor = match?.entry.score ?? 0;
    if (!match || ++match.met > (match.entry.count ?? 1)) findings.push(finding);
    else if ((now.score ?? floor) >= floor) excused.push({ ...finding, excused: 'baseline' });
    else
      findings.push({
        ...finding,
        message: `${finding.message} The baseline excuses no less than ${floor}%.`,
      });
  }
  const judged = wasJudged(report, run);
  const fixed = [...known.values()]
    .filter(({ entry, met }) => met < (entry.count ?? 1) && judged(entry))
    .map(({ entry }) => ({
      code: FIXED,
      message: `The baseline still lists ${describeEntry(entry)}, which is fixed.`,
      fix: 'Remove it with "nx-spec-check baseline --prune", so that it cannot come back unnoticed.',
      feature: entry.feature,
      criterion: entry.criterion,
      file: BASELINE_FILE,
    }));
  const failing = new Set(findings.map(refKey));
  return {
    ...marked(report, new Set(excused.map(refKey).filter((key) => !failing.has(key)))),
    outcome: findings.length > 0 ? 'failed' : excused.length > 0 ? 'passed' : report.outcome,
    findings,
    notices: [...report.notices, ...excused, ...fixed],
  };
}

/** Whether a run would have met an entry's finding, were it still there. */
export function wasJudged(report: Report, run: Run): (entry: BaselineEntry) => boolean {
  const criteria = criteriaOf(report);
  return ({ target, code, feature, criterion }) => {
    if (target !== run.target) return false;
    if (code === 'low-score') return !run.partial;
    const subject = criteria.get(refKey({ feature, criterion }));
    return target === 'spec-check' || !subject || subject.checked || subject.waived;
  };
}

/** The entries that would excuse a report's findings, those that are excused already included. */
export function entriesFor(given: Report, run: Run): BaselineEntry[] {
  const report = withoutBaseline(given);
  const entries = report.findings.filter(({ code }) => !NEVER_EXCUSED.test(code)).map(describer(report, run));
  return [...Map.groupBy(entries, entryKey).values()].flatMap(([first, ...rest]) =>
    first ? { ...first, count: rest.length > 0 ? rest.length + 1 : undefined } : [],
  );
}

/** `behavioral-check` builds on a `spec-check` report, to which the baseline was applied before. */
function withoutBaseline(report: Report): Report {
  const excused = report.notices.filter((notice) => notice.excused === 'baseline');
  return {
    ...marked(report, new Set()),
    findings: [...excused.map((notice) => ({ ...notice, excused: undefined })), ...report.findings],
    notices: report.notices.filter((notice) => notice.excused !== 'baseline' && notice.code !== FIXED),
  };
}

function describer(report: Report, { projectRoot, target }: Run): (finding: Finding) => BaselineEntry {
  const criteria = criteriaOf(report);
  return ({ code, feature, criterion, file }) => {
    const subject = criteria.get(refKey({ feature, criterion }));
    const score = { 'low-score': report.mutation?.score, 'weak-criterion': subject?.score }[code];
    return {
      ...{ project: projectRoot, target, code, feature, criterion },
      file: subject ? undefined : file,
      score: score === undefined ? undefined : Math.floor(score),
    };
  };
}

function refKey({ feature, criterion }: Pick<Finding, 'feature' | 'criterion'>): string {
  return JSON.stringify([feature, criterion]);
}

function criteriaOf({ features }: Report): Map<string, CriterionReport> {
  return new Map(
    features.flatMap(({ id: feature, criteria }) =>
      criteria.map((each) => [refKey({ feature, criterion: each.id }), each] as const),
    ),
  );
}

function marked(report: Report, baselined: ReadonlySet<string>): Report {
  const features = report.features.map((feature) => ({
    ...feature,
    criteria: feature.criteria.map((criterion) => ({
      ...criterion,
      baselined: baselined.has(refKey({ feature: feature.id, criterion: criterion.id })),
    })),
  }));
  return { ...report, features };
}
