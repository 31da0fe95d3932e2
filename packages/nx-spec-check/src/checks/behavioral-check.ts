import { judge } from '../behavioral/judge.js';
import type { Matrix } from '../behavioral/matrix.js';
import { BEHAVIORAL_CHECK } from '../plugin/names.js';
import { reportFolder, WORKSPACE_PROJECT } from '../report/folders.js';
import type { Report } from '../report/model.js';
import { barOf, measureTask, printPlans } from './behavioral-check-measure.js';
import { select } from './behavioral-check-select.js';
import { gatherShards, recordShard, runShardTarget } from './behavioral-check-shards.js';
import { traceForMutation } from './behavioral-check-trace.js';
import { judgeWorkspace } from './behavioral-check-workspace.js';
import { amend, conclude, type NoteFiles } from './conclude.js';
import { writePart } from './part.js';
import { guarded } from './spec-check-steps.js';
import type { Task } from './task.js';

const NO_MUTANTS: Matrix = { tests: [], mutants: [], notices: [] };

/** Shows that each criterion's tests fail when the code is wrong. */
export function behavioralCheck(task: Task): Promise<Report> {
  if (task.isShardTarget) return runShardTarget(task);
  const check = task.project.name === WORKSPACE_PROJECT ? judgeWorkspace : judgeProject;
  return conclude(task, BEHAVIORAL_CHECK, (note) => check(task, note));
}

async function judgeProject(task: Task, note: NoteFiles): Promise<Report> {
  const { project, options } = task;
  const { manifest, run, ...traced } = await traceForMutation(task);
  const checked = note(manifest);
  const report = await guarded(task, { ...traced, manifest });
  if (report.outcome === 'error') return report;
  const { selection, notices } = await select(task, manifest);
  const folder = reportFolder(project.root, BEHAVIORAL_CHECK);
  if (options.plan || options.shard) {
    const notice = options.plan
      ? await printPlans(task, manifest, selection)
      : await recordShard(task, manifest, checked, selection);
    await writePart(project, folder, { manifest }, checked);
    return amend(report, { notices: [notice] });
  }

  const selectsNothing = selection?.criteria.length === 0 && !selection.changes;
  const source = () =>
    options.mergeShards
      ? gatherShards(task, manifest, checked)
      : measureTask(task, { manifest, selection, run });
  const matrix = selectsNothing ? NO_MUTANTS : await source();
  await writePart(project, folder, { manifest, matrix, selection }, checked);
  return judge(amend(report, { notices }), manifest, matrix, { ...barOf(task), selection });
}
