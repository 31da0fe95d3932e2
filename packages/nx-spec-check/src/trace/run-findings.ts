import type { Finding } from '../report/model.js';
import type { Feature } from '../spec/model.js';
import type { CitingTest, RunFault } from './model.js';

const FAULTS = {
  'load-failed': [
    'This test file did not load, so none of its tests ran.\n',
    'Mend the error, and run again.',
  ],
  'run-failed': [
    'The test run failed outside any test.\n',
    'Mend the error: results from a broken run prove nothing.',
  ],
  'bad-report': ['', 'Run the tests again, and let them write the whole report.'],
} as const;

export function faultFinding({ kind, message, file, fix }: RunFault): Finding {
  const [lead, usualFix] = FAULTS[kind];
  return { code: kind, message: `${lead}${message}`.trim(), fix: fix ?? usualFix, file };
}

/** Failing tests that no criterion of this report answers for. Those of a draft are that draft's business. */
export function strayFailures(
  tests: readonly CitingTest[],
  own: readonly Feature[],
  shared: readonly Feature[],
): Finding[] {
  const answering = new Set([...own, ...shared.filter(({ draft }) => draft)].map(({ id }) => id));
  return tests
    .filter(
      ({ status, cites }) => status === 'failed' && !cites.some(({ feature }) => answering.has(feature)),
    )
    .map(({ titles, file, line }) => ({
      code: 'run-failed',
      message: `"${titles.join(' > ')}" failed.`,
      fix: 'Mend the code or the test: a red suite proves nothing.',
      file,
      line,
    }));
}
