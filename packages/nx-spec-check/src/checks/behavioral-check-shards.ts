import { hash } from 'node:crypto';
import type { Matrix, Shard } from '../behavioral/matrix.js';
import { mergeShards } from '../behavioral/merge-matrices.js';
import type { Selection } from '../behavioral/selection.js';
import { shardFolder, shardTarget } from '../plugin/names.js';
import type { Finding, Report } from '../report/model.js';
import { renderTerminal } from '../report/terminal.js';
import { printLines } from '../report/terminal-lines.js';
import type { Manifest } from '../trace/model.js';
import { UserError } from '../user-error.js';
import type { WorkspaceFiles } from '../workspace/git-inputs.js';
import { mergeBase } from '../workspace/git.js';
import { measureTask } from './behavioral-check-measure.js';
import { select } from './behavioral-check-select.js';
import { traceForMutation } from './behavioral-check-trace.js';
import { attempt } from './conclude.js';
import { isCurrent, noteFiles, readPart, writePart } from './part.js';
import { wantsColor } from './publish.js';
import { OUTDATED_PART } from './publish-stamp.js';
import { clearFolder } from './report-folder.js';
import type { Task } from './task.js';

export const SHARD_NOTICE = { code: 'shard-only', message: 'A shard gives no verdict. The merge does.' };

/** A target that was inferred for one shard. It passes once it has measured, and leaves the report to the merge. */
export async function runShardTarget(task: Task): Promise<Report> {
  const report = await attempt(task, async () => {
    const { report: traced, manifest } = await traceForMutation(task);
    if (traced.outcome === 'error') return traced;
    const checked = noteFiles(task.project, manifest);
    const { selection } = await select(task, manifest);
    const notices = task.options.plan ? [] : [await recordShard(task, manifest, checked, selection)];
    return { ...traced, outcome: 'passed', findings: [], notices };
  });
  const notes = report.notices.map(({ message }) => message);
  process.stdout.write(
    report.outcome === 'error' ? renderTerminal(report, { color: wantsColor() }) : printLines(notes),
  );
  return report;
}

export async function recordShard(
  task: Task,
  manifest: Manifest,
  checked: WorkspaceFiles,
  selection?: Selection,
): Promise<Finding> {
  const shard = shardOf(task);
  const folder = shardFolder(task.project.root, shard);
  await clearFolder(task.project.workspaceRoot, folder);
  const settings = settingsOf(task, manifest);
  const matrix = await measureTask(task, { manifest, selection, shard });
  await writePart(task.project, folder, { manifest, matrix, settings }, checked);
  const ran = matrix.mutants.filter(({ state }) => state === 'run').length;
  const what = `Shard ${shard.index} of ${shard.count} ran ${ran} of ${matrix.mutants.length} mutants.`;
  return { ...SHARD_NOTICE, message: `${what} ${SHARD_NOTICE.message}` };
}

/** The matrix of all shards. One that is left over from other files or options counts as missing. */
export async function gatherShards(task: Task, manifest: Manifest, files: WorkspaceFiles): Promise<Matrix> {
  const { project, options } = task;
  const count = options.mergeShards ?? 1;
  const settings = settingsOf(task, manifest);
  const found = await Promise.all(
    Array.from({ length: count }, async (_, at) => {
      const folder = shardFolder(project.root, { index: at + 1, count });
      const part = await readPart(project, folder);
      if (!part?.matrix || part.settings !== settings) return undefined;
      if (isCurrent(project, part, files)) return part.matrix;
      const notices = [...part.matrix.notices, OUTDATED_PART];
      return task.follows(project.name, shardTarget(at + 1)) ? { ...part.matrix, notices } : undefined;
    }),
  );
  const missing = found.flatMap((matrix, at) => (matrix ? [] : at + 1));
  if (missing.length > 0) {
    throw new UserError(
      'missing-shard',
      `Shard ${missing.join(', ')} of ${count} is missing, or was measured on other files or with other options.`,
      `Run every shard on this commit with the options of the merge, and bring their results to ${shardFolder(project.root, '')}.`,
    );
  }
  return mergeShards(found.filter((matrix) => matrix !== undefined));
}

function shardOf({ options: { shard = '', mergeShards: inferred } }: Task): Shard {
  const [index = 0, count = 0] = shard.split('/').map(Number);
  if (index > count)
    throw new UserError(
      'bad-shard',
      `There is no shard ${index} among ${count}.`,
      'Write the part first and the count second, as in "2/4".',
    );
  if (inferred !== undefined && inferred !== count)
    throw new UserError(
      'bad-shard',
      `This project is split into ${inferred} shards, not ${count}.`,
      `Run one of its targets, such as ${shardTarget(1)}.`,
    );
  return { index, count };
}

/** Not the selection itself: it lists changed files that Nx does not hash, so a cached shard's may differ. */
function settingsOf({ project, options }: Task, manifest: Manifest): string {
  const {
    since,
    feature,
    ac,
    strykerConfig,
    engine = 'auto',
    mutateDependencies = false,
    witnesses = true,
  } = options;
  const base = since && mergeBase(project.workspaceRoot, since);
  return hash(
    'sha256',
    JSON.stringify([manifest, base, feature, ac, strykerConfig, engine, mutateDependencies, witnesses]),
  );
}
