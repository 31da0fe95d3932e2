import { posix } from 'node:path';
import { glob } from 'tinyglobby';
import * as v from 'valibot';
import { REPORTS_ROOT, TARGETS } from '../report/folders.js';
import type { Report } from '../report/model.js';
import type { LeftOver } from '../report/overview.js';
import { workspaceFiles } from '../workspace/git-inputs.js';
import { readText } from '../workspace/read-text.js';
import { staleness, STAMP_FILE, StampSchema } from './publish-stamp.js';

const ReportOutline = v.looseObject({
  schemaVersion: v.literal(1),
  outcome: v.picklist(['passed', 'failed', 'error']),
  features: v.array(v.unknown()),
  findings: v.array(v.unknown()),
  notices: v.array(v.unknown()),
});

export interface Published {
  readonly projectRoot: string;
  readonly report: Report;
}

/** The reports on disk that describe the workspace as it is now, and apart from them those that do not. */
export async function collectReports(
  workspaceRoot: string,
): Promise<{ current: Published[]; leftOvers: LeftOver[] }> {
  const paths = await glob(`${REPORTS_ROOT}/**/{${TARGETS.join(',')}}/report.json`, {
    cwd: workspaceRoot,
    dot: true,
  });
  const files = workspaceFiles(workspaceRoot);
  const current: Published[] = [];
  const leftOvers: LeftOver[] = [];
  for (const path of paths.sort()) {
    const folder = posix.dirname(path);
    const report = await readJson(workspaceRoot, path, ReportOutline);
    const stamp = await readJson(workspaceRoot, `${folder}/${STAMP_FILE}`, StampSchema);
    const reason =
      report && stamp ? staleness(workspaceRoot, stamp, files) : 'It is incomplete, or from another version.';
    if (reason !== undefined) leftOvers.push({ folder, reason });
    else if (stamp) current.push({ projectRoot: stamp.projectRoot, report: report as unknown as Report });
  }
  return { current, leftOvers };
}

async function readJson<Value>(
  workspaceRoot: string,
  path: string,
  schema: v.GenericSchema<unknown, Value>,
): Promise<Value | undefined> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), await readText(workspaceRoot, path));
  return parsed.success ? parsed.output : undefined;
}
