import { applyBaseline } from '../baseline/apply.js';
import { BASELINE_FILE, parseBaseline, type BaselineEntry } from '../baseline/model.js';
import { reportFolder } from '../report/folders.js';
import type { Report } from '../report/model.js';
import { renderTerminal } from '../report/terminal.js';
import { UserError } from '../user-error.js';
import type { WorkspaceFiles } from '../workspace/git-inputs.js';
import { readText } from '../workspace/read-text.js';
import { filesOfReport, tellGitHub } from './publish-files.js';
import { OUTDATED_PART, STAMP_FILE, stampOf } from './publish-stamp.js';
import { writeFolder } from './report-folder.js';

export interface PublishRequest {
  readonly workspaceRoot: string;
  readonly projectRoot: string;
  readonly target: 'spec-check' | 'behavioral-check';
  readonly report: Report;
  /** The project's name. */
  readonly project?: string;
  /** The projects that the result rests on, and all projects: they tell later whether the report is still current. */
  readonly dependencyRoots?: readonly string[];
  readonly projectRoots?: readonly string[];
  /** As they were checked. By default, as they are now. */
  readonly checked?: WorkspaceFiles;
  readonly since?: string;
  /** Only some mutants were run, because of `feature`, `ac` or `since`. */
  readonly partial?: boolean;
}

export async function readBaseline(workspaceRoot: string): Promise<BaselineEntry[]> {
  const text = await readText(workspaceRoot, BASELINE_FILE);
  return text === undefined ? [] : parseBaseline(text);
}

/**
 * Applies the baseline, writes a target's report in every format, prints it, and gives the final report.
 * A bad baseline or a folder that cannot be written makes its outcome `error`.
 */
export async function publish(request: PublishRequest): Promise<Report> {
  const { workspaceRoot, projectRoot, target, since, checked } = request;
  const folder = reportFolder(projectRoot, target);
  let report = await finalReport(request);
  let link: string | undefined = `${folder}/index.html`;
  const specs = report.features.map(({ spec }) => spec);
  const stamp = stampOf(workspaceRoot, { ...request, specs }, since, checked);
  // No state of the files has this digest.
  if (report.notices.some(({ code }) => code === OUTDATED_PART.code)) stamp.digest = '';
  // The stamp comes last, so that a folder which was only half written never counts as current.
  const files = {
    ...(await filesOfReport(workspaceRoot, report)),
    [STAMP_FILE]: `${JSON.stringify(stamp)}\n`,
  };
  try {
    await writeFolder(workspaceRoot, folder, files);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report = couldNotRun(report, error);
    link = undefined;
  }
  // Nx drops the empty lines of a running task, so each holds a space.
  process.stdout.write(renderTerminal(report, { color: wantsColor(), link }).replace(/\n(?=\n)/g, '\n '));
  // Nx replays what a passing task printed, also outside GitHub, so only a failing one speaks to it.
  if (report.outcome !== 'passed') await tellGitHub(workspaceRoot, { reports: [report], leftOvers: [] });
  return report;
}

async function finalReport(request: PublishRequest): Promise<Report> {
  const { workspaceRoot, projectRoot, target, project = request.report.project, since, partial } = request;
  const { schemaVersion, outcome, ...rest } = request.report;
  // The first spread only fixes the order of the keys.
  const names = { project, target, since };
  const report = { schemaVersion, outcome, ...names, ...rest, ...names };
  try {
    const run = { projectRoot, target, partial: partial === true || since !== undefined };
    return applyBaseline(report, await readBaseline(workspaceRoot), run);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (report.findings.some(({ code }) => code === error.code)) return report;
    return couldNotRun(report, error);
  }
}

function couldNotRun(report: Report, { code, message, fix }: UserError): Report {
  return { ...report, outcome: 'error', findings: [...report.findings, { code, message, fix }] };
}

export function wantsColor(): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  return !NO_COLOR && FORCE_COLOR !== '0' && FORCE_COLOR !== 'false' && process.stdout.isTTY === true;
}
