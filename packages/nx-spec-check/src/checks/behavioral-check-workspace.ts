import { judge } from '../behavioral/judge.js';
import { mergeParts } from '../behavioral/merge-parts.js';
import { BEHAVIORAL_CHECK, SPEC_CHECK } from '../plugin/names.js';
import type { Report } from '../report/model.js';
import { UserError } from '../user-error.js';
import { barOf, printPlans } from './behavioral-check-measure.js';
import { selectNamed } from './behavioral-check-select.js';
import { SHARD_NOTICE } from './behavioral-check-shards.js';
import { amend } from './conclude.js';
import { guarded, traceWorkspace } from './spec-check-steps.js';
import type { Task } from './task.js';

/** One verdict for each root-level criterion, from the matrices of the projects whose tests cite it. */
export async function judgeWorkspace(task: Task): Promise<Report> {
  const { feature, ac, plan, shard } = task.options;
  const { parts, ...traced } = await traceWorkspace(task, plan || shard ? SPEC_CHECK : BEHAVIORAL_CHECK);
  const { manifest } = traced;
  const named = feature !== undefined || ac !== undefined ? await selectNamed(task, manifest) : {};
  const report = amend(await guarded(task, traced), named);
  if (report.outcome === 'error' || manifest.features.length === 0) return report;
  if (plan) return amend(report, { notices: [await printPlans(task, manifest, named.selection)] });
  if (shard) return amend(report, { notices: [SHARD_NOTICE] });

  const measured = parts.flatMap(({ matrix, selection }) => (matrix ? { matrix, selection } : []));
  if (measured.length < parts.length) {
    const message = "A project's last run was only a plan or a shard, so there is nothing of it to merge.";
    throw new UserError('missing-part', message, `Run ${BEHAVIORAL_CHECK} in full on every project first.`);
  }
  const { matrix, selection } = mergeParts(manifest, measured);
  return judge(report, manifest, matrix, { ...barOf(task), selection: named.selection ?? selection });
}
