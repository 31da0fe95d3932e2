import { criterionKey } from '../behavioral/selection.js';
import { SPEC_CHECK } from '../plugin/names.js';
import { reportFolder } from '../report/folders.js';
import { runTests } from '../runners/outcomes/run-tests.js';
import type { TestRun } from '../trace/model.js';
import type { Traced } from '../trace/trace.js';
import { readPart } from './part.js';
import { readAllSpecs, testOutcomes, traceProject } from './spec-check-steps.js';
import type { Task } from './task.js';

/** The criteria and their tests, from the outcomes that `spec-check` left if it ran with this task. */
export async function traceForMutation(task: Task): Promise<Traced & { run?: TestRun }> {
  const { project, options } = task;
  const specs = await readAllSpecs(task);
  const left =
    task.follows(project.name, SPEC_CHECK) &&
    (await readPart(project, reportFolder(project.root, SPEC_CHECK)));
  const run = (left && left.run) || (await testOutcomes(task, specs));
  const reported = await traceProject(task, specs, run);
  if (!options.junit) return { ...reported, run };
  if (!project.test || reported.report.outcome === 'error') return reported;

  // JUnit does not say where a test stands, which mutation needs. Its tests stay for what the runner does not cover.
  const own = await runTests(project, options.testTimeout);
  const { manifest } = await traceProject(task, specs, own);
  const covered = new Set(manifest.tests.flatMap(({ cites }) => cites.map(criterionKey)));
  const others = reported.manifest.tests.filter(({ cites }) =>
    cites.some((ref) => !covered.has(criterionKey(ref))),
  );
  return traceProject(task, specs, {
    tests: [...own.tests, ...others],
    faults: [...run.faults, ...own.faults],
  });
}
