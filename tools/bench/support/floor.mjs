import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { timed } from './timed.mjs';
import { ROOT } from './workspace.mjs';

/**
 * The seconds of the tests that a matrix needs, one after another: for each mutant, each criterion's tests that reach
 * it, up to the first asserted kill. Each test takes what its runner reports in a normal run.
 */
export async function floorOf({ root, test }, { tests, mutants }) {
  const file = join(ROOT, 'reports/durations.json');
  const json = test.runner === 'vitest' ? ['run', '--reporter=json'] : ['--json'];
  await timed(test.runner, [...json, `--outputFile=${file}`], root);
  const { testResults } = JSON.parse(readFileSync(file, 'utf8'));
  const durations = tests.map(
    (each) => testResults.find(({ name }) => name.endsWith(each.file)).assertionResults[each.index].duration,
  );
  let ms = 0;
  for (const { reached, cells } of mutants) {
    const proven = new Set();
    for (const at of reached) {
      const [{ id }] = tests[at].cites;
      if (proven.has(id)) continue;
      ms += durations[at];
      if (cells.some((cell) => cell.test === at && cell.kind === 'asserted')) proven.add(id);
    }
  }
  return ms / 1000;
}
