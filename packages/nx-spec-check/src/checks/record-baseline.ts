import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { applyBaseline } from '../baseline/apply.js';
import { BASELINE_FILE, formatBaseline, type BaselineEntry } from '../baseline/model.js';
import { recordRun } from '../baseline/record.js';
import { TARGETS, WORKSPACE_PROJECT, type Target } from '../report/folders.js';
import type { Report } from '../report/model.js';
import { UserError } from '../user-error.js';
import { collectReports, type Published } from './collect-reports.js';
import { readBaseline } from './publish.js';
import { runNx } from './run-nx.js';

export interface BaselineRequest {
  readonly workspaceRoot: string;
  /** Names, with commas between them. The entries of other projects stay. */
  readonly projects?: string;
  /** Stop after `spec-check`, or go on to `behavioral-check`. */
  readonly target: Target;
  readonly prune?: boolean;
}

export interface Recorded {
  readonly entries: readonly BaselineEntry[];
  /** The reports that fail all the same. */
  readonly failing: readonly Report[];
}

/**
 * Runs the checks and records their findings. Nx skips a task when one before it failed, so the checks run again
 * for as long as newly excused findings let more of them start.
 */
export async function recordBaseline({
  workspaceRoot,
  projects,
  target: last,
  prune,
}: BaselineRequest): Promise<Recorded> {
  let entries = await readBaseline(workspaceRoot);
  let failing: Report[] = [];
  for (const target of TARGETS.slice(0, TARGETS.indexOf(last) + 1)) {
    for (let again = true; again;) {
      const args = ['run-many', `--targets=${target}`, ...(projects ? [`--projects=${projects}`] : [])];
      const { passed } = runNx(workspaceRoot, args, { show: true });
      const { current } = await collectReports(workspaceRoot);
      const whole = current.filter(
        ({ report }) =>
          report.since === undefined &&
          [target, 'spec-check'].includes(report.target ?? '') &&
          (projects?.split(',').includes(report.project ?? '') ?? true),
      );
      if (whole.length === 0 || (!passed && whole.every(({ report }) => report.outcome === 'passed')))
        throw new UserError(
          'nx-failed',
          'Nx gave no result of the checks.',
          'Mend what it printed above. Each name in --projects must be that of a project with a spec.',
        );
      const before = entries;
      for (const each of whole)
        if (each.report.outcome !== 'error') entries = recordRun(entries, each.report, runOf(each), prune);
      await writeFile(join(workspaceRoot, BASELINE_FILE), formatBaseline(entries));
      failing = whole
        .map((each) => applyBaseline(each.report, entries, runOf(each)))
        .filter(({ outcome }) => outcome !== 'passed');
      const unblocked = whole.filter(({ report }) => report.outcome !== 'passed').length > failing.length;
      again = !projects && unblocked && entries.length > before.length && awaitsMerge(whole, target);
    }
  }
  return { entries, failing };
}

function runOf({ projectRoot, report }: Published) {
  const partial = report.features.some(({ criteria }) =>
    criteria.some((each) => each.status === 'passed' && !each.checked && !each.waived),
  );
  return { projectRoot, target: report.target ?? 'spec-check', partial };
}

/** Root-level specs are judged only once every project has passed. */
function awaitsMerge(reports: readonly Published[], target: Target): boolean {
  return !reports.some(({ report }) => report.project === WORKSPACE_PROJECT && report.target === target);
}
