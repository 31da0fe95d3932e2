import { writeFileSync } from 'node:fs';
import type { TestRun } from '../../trace/model.js';

/** Names the file through which a reporter, in the runner's process, hands over the outcomes. */
export const OUTCOMES_FILE = 'NX_SPEC_CHECK_OUTCOMES';

/** Names the file of the outcomes that need no run, if there are any. */
export const KNOWN_FILE = 'NX_SPEC_CHECK_KNOWN';

/** Paths are still absolute here, and messages whole. */
export function handOver(run: TestRun): void {
  const file = process.env[OUTCOMES_FILE];
  if (file) writeFileSync(file, JSON.stringify(run));
}
