import { reportFolder, type Target } from '../report/folders.js';
import type { Finding, Report } from '../report/model.js';
import type { Manifest } from '../trace/model.js';
import { UserError } from '../user-error.js';
import type { WorkspaceFiles } from '../workspace/git-inputs.js';
import { noteFiles } from './part.js';
import { publish } from './publish.js';
import { clearFolder } from './report-folder.js';
import type { Task } from './task.js';

/** Notes the files that the report is to be stamped with. */
export type NoteFiles = (manifest: Manifest) => WorkspaceFiles;

/** Publishes what `check` finds, or why it could not run. */
export async function conclude(
  task: Task,
  target: Target,
  check: (note: NoteFiles) => Promise<Report>,
): Promise<Report> {
  const { workspaceRoot, name, root, dependencyRoots, projectRoots } = task.project;
  const { since, feature, ac, plan, shard } = task.options;
  await clearFolder(workspaceRoot, reportFolder(root, target));
  let checked: WorkspaceFiles | undefined;
  const note: NoteFiles = (manifest) => (checked = noteFiles(task.project, manifest));
  const report = await attempt(task, () => check(note));
  const partial = target === 'behavioral-check' && Boolean(feature ?? ac ?? shard ?? plan);
  return publish({
    workspaceRoot,
    projectRoot: root,
    project: name,
    dependencyRoots,
    projectRoots,
    target,
    report,
    checked,
    since,
    partial,
  });
}

export async function attempt(
  { options, assertHashed }: Task,
  check: () => Promise<Report>,
): Promise<Report> {
  try {
    if (options.since !== undefined) assertHashed(options.since);
    return await check();
  } catch (error) {
    return { schemaVersion: 1, outcome: 'error', features: [], findings: [findingOf(error)], notices: [] };
  }
}

function findingOf(error: unknown): Finding {
  if (error instanceof UserError) return { code: error.code, message: error.message, fix: error.fix };
  // Its text may hold paths and values that belong in no report.
  console.error(error);
  return {
    code: 'internal-error',
    message: 'The check stopped on the error above.',
    fix: 'Please report it as a bug.',
  };
}

/** A report with more to say. Any finding fails it. */
export function amend(report: Report, more: Partial<Pick<Report, 'findings' | 'notices'>>): Report {
  const findings = [...report.findings, ...(more.findings ?? [])];
  const outcome = report.outcome === 'passed' && findings.length > 0 ? 'failed' : report.outcome;
  return { ...report, outcome, findings, notices: [...report.notices, ...(more.notices ?? [])] };
}
