import { SPEC_CHECK } from '../plugin/names.js';
import { reportFolder, WORKSPACE_PROJECT } from '../report/folders.js';
import type { Report } from '../report/model.js';
import type { TestRun } from '../trace/model.js';
import { conclude } from './conclude.js';
import { writePart } from './part.js';
import { guarded, readAllSpecs, testOutcomes, traceProject, traceWorkspace } from './spec-check-steps.js';
import type { Task } from './task.js';

/** Shows that each criterion has a test that ran and passed. */
export function specCheck(task: Task, running?: Promise<TestRun>): Promise<Report> {
  const { project } = task;
  return conclude(task, SPEC_CHECK, async (note) => {
    if (project.name === WORKSPACE_PROJECT) return guarded(task, await traceWorkspace(task, SPEC_CHECK));
    const specs = await readAllSpecs(task);
    const run = await testOutcomes(task, specs, running);
    const traced = await traceProject(task, specs, run);
    const { manifest } = traced;
    await writePart(project, reportFolder(project.root, SPEC_CHECK), { run, manifest }, note(manifest));
    return guarded(task, traced);
  });
}
