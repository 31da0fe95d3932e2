import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { tarball, writeTarball } from '../pack.mjs';
import { ToolError } from '../process.mjs';
import { SUITES } from './support/suites.mjs';
import { HARDWARE, timedCheck } from './support/timed.mjs';
import { addSuite, prepareWorkspace, ROOT, write } from './support/workspace.mjs';

const MODULES = 10;

/** A project of ten independent copies of one suite: a cold run against that of one copy, and against incremental runs. */
export default async function growth() {
  writeTarball();
  prepareWorkspace(tarball);
  rmSync(join(ROOT, 'reports'), { recursive: true, force: true });
  const copies = (count) => {
    const folders = Array.from({ length: count }, (_, at) => `src/module-${at}`);
    const suite = { ...SUITES.entities, mutate: ['src/*/*.ts', '!**/*.spec.ts'] };
    return addSuite(`copies-${count}`, suite, 'describe', folders).project;
  };
  const runs = { 'one module': await timedCheck(copies(1)) };
  const project = copies(MODULES);
  const cold = (runs['ten modules'] = await timedCheck(project, '--incremental'));
  const afterEdit = async (file, from, to) => {
    const path = `${project.root}/src/${file}`;
    write(path, readFileSync(join(ROOT, path), 'utf8').replace(from, to));
    const before = Object.values(runs).at(-1).report;
    const usage = await timedCheck(project, '--incremental');
    if (isDeepStrictEqual(usage.report, before)) throw new ToolError(`The edit to ${file} changed nothing.`);
    return usage;
  };
  runs['after an edit to a function'] = await afterEdit(
    'module-3/decode.ts',
    /return code >= (CharCodes.ZERO)/,
    'return $1 <= code',
  );
  const last = (runs['after an edit to a test file'] = await afterEdit(
    'module-6/decode.spec.ts',
    /\.toBe\(output\)/g,
    '.toBeDefined()',
  ));
  const again = (runs['ten modules, edited, not incremental'] = await timedCheck(project));

  const row = ({ report, seconds, largest }) => ({
    mutants: report.mutation.total,
    seconds: +seconds.toFixed(1),
    'over one module': +(seconds / runs['one module'].seconds).toFixed(1),
    '% of ten': Math.round((100 * seconds) / cold.seconds),
    'largest process (MB)': largest,
  });
  console.log(HARDWARE);
  console.table(Object.fromEntries(Object.entries(runs).map(([name, usage]) => [name, row(usage)])));
  if (!isDeepStrictEqual(last.report, again.report))
    throw new ToolError('The incremental report is not that of a cold run.');
}
