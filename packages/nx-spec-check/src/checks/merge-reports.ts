import { REPORTS_ROOT } from '../report/folders.js';
import type { Report } from '../report/model.js';
import type { Overview } from '../report/overview.js';
import { collectReports, type Published } from './collect-reports.js';
import { filesOfOverview, tellGitHub } from './publish-files.js';
import { writeFolder } from './report-folder.js';
import { guardWorkspace } from './since.js';

export interface OverviewRequest {
  readonly workspaceRoot: string;
  /** Runs the guard as well, which then holds even when a change has removed the plugin and its targets. */
  readonly since?: string;
  readonly accept?: boolean;
}

/** The current reports of all projects, each result once. */
export async function overviewOf({ workspaceRoot, since, accept }: OverviewRequest): Promise<Overview> {
  const { current, leftOvers } = await collectReports(workspaceRoot);
  // A behavioral-check report holds all that the passing spec-check before it found.
  const isRepeated = ({ projectRoot, report }: Published) =>
    report.target === 'spec-check' &&
    report.outcome === 'passed' &&
    current.some(
      (other) =>
        other.projectRoot === projectRoot &&
        other.report.target === 'behavioral-check' &&
        other.report.since === report.since,
    );
  const reports = current.filter((each) => !isRepeated(each)).map(({ report }) => report);
  return {
    reports: [...(since === undefined ? [] : guardReport(reports, workspaceRoot, since, accept)), ...reports],
    leftOvers,
  };
}

/** Writes one page, one summary and one prompt for the whole workspace. */
export async function mergeReports(request: OverviewRequest): Promise<Overview> {
  const overview = await overviewOf(request);
  await writeFolder(
    request.workspaceRoot,
    REPORTS_ROOT,
    await filesOfOverview(request.workspaceRoot, overview),
  );
  await tellGitHub(request.workspaceRoot, overview);
  return overview;
}

/** What the guard finds, less what a target has reported already. */
function guardReport(
  reports: readonly Report[],
  workspaceRoot: string,
  since: string,
  accept?: boolean,
): Report[] {
  const key = ({ code, message, file, line, excused }: Report['findings'][number]) =>
    JSON.stringify([code, message, file, line, excused]);
  const known = new Set(reports.flatMap(({ findings, notices }) => [...findings, ...notices].map(key)));
  const guarded = guardWorkspace({ workspaceRoot, since, accept });
  const findings = guarded.findings.filter((finding) => !known.has(key(finding)));
  const notices = guarded.notices.filter((notice) => !known.has(key(notice)));
  if (reports.length > 0 && findings.length + notices.length === 0) return [];
  const outcome = findings.length > 0 ? 'failed' : 'passed';
  return [{ schemaVersion: 1, outcome, project: 'guard', since, features: [], findings, notices }];
}
