import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { tarball, writeTarball } from '../pack.mjs';
import { ToolError } from '../process.mjs';
import { SUITES } from './support/suites.mjs';
import { HARDWARE, timedCheck } from './support/timed.mjs';
import { addSuite, prepareWorkspace, ROOT, write } from './support/workspace.mjs';

const MODULES = 10;
const FEW_FILES = 100;

const FIGURES = {
  mutants: ({ report }) => report.mutation.total,
  seconds: ({ seconds }) => +seconds.toFixed(1),
  'over the small one': ({ seconds, small = 'one module' }, round) =>
    +(seconds / round[small].seconds).toFixed(1),
  '% of ten': ({ seconds }, round) => +((100 * seconds) / round['ten modules'].seconds).toFixed(1),
  'largest process (MB)': ({ largest }) => largest,
};

/**
 * A project of ten independent copies of one suite: a cold run against that of one copy, and against incremental runs.
 * Also ten times the files, each with two mutants. Each figure is the median of `--rounds`, with the least and the greatest.
 */
export default async function growth(args) {
  const { values } = parseArgs({ args, options: { rounds: { type: 'string', default: '3' } } });
  writeTarball();
  prepareWorkspace(tarball);
  const rounds = [];
  while (rounds.length < Number(values.rounds)) rounds.push(await timeRound());

  const spread = (name, figure) => {
    const all = rounds.map((round) => figure(round[name], round)).sort((a, b) => a - b);
    const median = all[Math.floor(all.length / 2)];
    return all[0] === all.at(-1) ? `${median}` : `${median} (${all[0]} to ${all.at(-1)})`;
  };
  const row = (name) =>
    Object.fromEntries(Object.entries(FIGURES).map(([head, figure]) => [head, spread(name, figure)]));
  console.log(HARDWARE);
  console.table(Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, row(name)])));
}

async function timeRound() {
  rmSync(join(ROOT, 'reports'), { recursive: true, force: true });
  const copies = (count) => {
    const folders = Array.from({ length: count }, (_, at) => `src/module-${at}`);
    const suite = { ...SUITES.entities, mutate: ['src/*/*.ts', '!**/*.spec.ts'] };
    return addSuite(`copies-${count}`, suite, 'describe', folders).project;
  };
  const runs = { 'one module': await timedCheck(copies(1)) };
  const project = copies(MODULES);
  runs['ten modules'] = await timedCheck(project, '--incremental');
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
  runs['after an edit to a test file'] = await afterEdit(
    'module-6/decode.spec.ts',
    /\.toBe\(output\)/g,
    '.toBeDefined()',
  );
  // No function of the suite is entered by more trials.
  const last = (runs['after an edit to the busiest function'] = await afterEdit(
    'module-8/decode.ts',
    /write\(input: string, offset: number\): number \{/,
    '$&\nif (offset < 0) return 0;',
  ));
  const again = (runs['ten modules, edited, not incremental'] = await timedCheck(project));
  if (!isDeepStrictEqual(last.report, again.report))
    throw new ToolError('The incremental report is not that of a cold run.');
  runs['few files'] = { ...(await timedCheck(wide(FEW_FILES))), small: 'few files' };
  runs['ten times the files'] = { ...(await timedCheck(wide(10 * FEW_FILES))), small: 'few files' };
  return runs;
}

/** No test reaches these sources, so the time is what each file costs before any trial. */
function wide(count) {
  const source = (_, at) => [`src/wide/${at}.ts`, `export const plus = (n: number) => n + ${at};`];
  const files = Object.fromEntries(Array.from({ length: count }, source));
  return addSuite(`files-${count}`, { ...SUITES.entities, mutate: ['src/wide/*'], files }, 'describe')
    .project;
}
