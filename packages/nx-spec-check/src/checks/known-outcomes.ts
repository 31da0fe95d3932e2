import { standingOutcomes, surveyedOutcomes, type Measured } from '../behavioral/reuse.js';
import { runTests } from '../runners/outcomes/run-tests.js';
import type { TestOutcome, TestRun } from '../trace/model.js';
import { planMirror } from '../workspace/mirror.js';
import { importsOwnPackage } from '../workspace/mirror-packages.js';
import type { ProjectFacts } from '../workspace/model.js';
import { basisOf, groundOf, hashFiles } from './incremental-digests.js';
import { changedSince, readSummary } from './incremental-state.js';
import type { MirrorRequest } from './measure-mirror.js';

/** Runs the tests, but for the files that nothing has touched since the last incremental run. */
export async function runChangedTests(project: ProjectFacts, seconds?: number): Promise<TestRun> {
  const entries = planMirror(project);
  const earlier = readSummary(project, groundOf(project, entries));
  const hashes = hashFiles(project, Object.keys(earlier?.hashes ?? {}));
  const basis = basisOf(project, entries, hashes);
  const changed = changedSince(earlier, hashes);
  const known = earlier ? standingOutcomes(earlier.outcomes, earlier, changed) : [];
  return { ...(await runTests(project, seconds, known)), basis };
}

/** The outcomes that a later run may take over: those of which the mutation run has shown what they rest on. */
export function outcomesToKeep(request: MirrorRequest, measured: Measured, basis: string): TestOutcome[] {
  const { project, run } = request;
  if (run?.basis !== basis || !runsLikeTarget(request)) return [];
  const redirected = importsOwnPackage(project);
  return surveyedOutcomes(run, measured).filter(({ file = '' }) => !measured.inputs[file]?.some(redirected));
}

function runsLikeTarget({ project, runner, baseConfig, mutateDependencies }: MirrorRequest): boolean {
  // Under ts-jest a test also rests on the files that it takes types from, which no run loads.
  const vitest = project.test?.runner === 'vitest' && runner.name === 'vitest';
  return vitest && !runner.stock && !baseConfig['vitest'] && !mutateDependencies;
}
