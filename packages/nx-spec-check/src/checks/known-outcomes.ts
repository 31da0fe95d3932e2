import { standingOutcomes } from '../behavioral/reuse.js';
import type { TestOutcome } from '../trace/model.js';
import { planMirror } from '../workspace/mirror.js';
import type { ProjectFacts } from '../workspace/model.js';
import { changedSince, groundOf, hashFiles, readState } from './incremental-state.js';

/** The outcomes of the test files that nothing has touched since the last incremental run. */
export function knownOutcomes(project: ProjectFacts): TestOutcome[] {
  const earlier = readState(project, groundOf(project, planMirror(project)));
  if (!earlier) return [];
  const changed = changedSince(earlier, hashFiles(project, Object.keys(earlier.hashes)));
  return standingOutcomes(earlier.outcomes, earlier, changed);
}
