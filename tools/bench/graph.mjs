import { mkdtempSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { cart, money, withPlugin } from '../../e2e/main-job-projects.js';
import { createWorkspace, inFolder, nxWorkspace, succeed } from '../../e2e/support/index.js';
import { installTarball, scratch } from '../../e2e/support/install.js';

const PROJECTS = 500;
/** The least that gives each project two cached targets. What it adds is Nx's own work. */
const BARE_PLUGIN = `const target = { executor: 'nx:noop', cache: true, inputs: ['default', '^default'] };
const targets = { 'spec-check': target, 'behavioral-check': { ...target, dependsOn: ['spec-check'] } };
const project = (spec) => [spec, { projects: { [spec.replace('/SPEC.md', '')]: { targets } } }];
export const createNodes = ['**/SPEC.md', (specs) => specs.map(project)];`;

/** What the plugin adds to a cold project graph, and what `spec-check` adds to a test run. */
export default async function graph([rounds = '9']) {
  await installTarball();
  process.env.E2E_FOLDER = mkdtempSync(join(scratch, 'bench-'));
  try {
    console.log(
      `${cpus().length} cores, ${cpus()[0].model}, Node ${process.version}, medians of ${rounds} runs\n`,
    );
    console.table([
      ...(await coldGraph(+rounds)),
      ...(await overhead('vitest', +rounds)),
      ...(await overhead('jest', +rounds)),
    ]);
  } finally {
    rmSync(process.env.E2E_FOLDER, { recursive: true, force: true });
  }
}

/** All sides have the same files and no other plugin, whose own start would hide some of this one's. */
async function coldGraph(rounds) {
  const project = (_, at) =>
    inFolder(`libs/p${at}`, {
      ...money().files,
      'project.json': { name: `p${at}` },
      'vitest.config.mts': '',
    });
  const workspace = await createWorkspace(Object.assign({}, ...Array.from({ length: PROJECTS }, project)));
  const show = (plugins, expected) => async () => {
    workspace.write({ 'nx.json': { analytics: false, plugins } });
    rmSync(workspace.env.NX_WORKSPACE_DATA_DIRECTORY, { recursive: true, force: true });
    const { stdout, ms } = await timed(workspace, ['show', 'projects', '--withTarget=spec-check', '--json']);
    if (JSON.parse(stdout).length !== expected) throw new Error(`Expected ${expected} projects in ${stdout}`);
    return ms;
  };
  // As a package, since Nx loads a transpiler for a plugin in the workspace.
  workspace.write({
    'node_modules/bare/package.json': { name: 'bare', type: 'module', main: 'index.js' },
    'node_modules/bare/index.js': BARE_PLUGIN,
  });
  return compare(rounds, show([], 0), {
    [`cold graph of ${PROJECTS} projects`]: show(['nx-spec-check/plugin'], PROJECTS + 1),
    'the same, for a plugin that only names two targets': show(['bare'], PROJECTS),
  });
}

async function overhead(runner, rounds) {
  const workspace = await createWorkspace(
    withPlugin(nxWorkspace({ projects: { money: money(), cart: cart(runner) } })),
  );
  const run = (target) => async () =>
    (await timed(workspace, ['run', `cart:${target}`, '--skip-nx-cache'])).ms;
  return compare(rounds, run('test'), { [`spec-check against test, ${runner}`]: run('spec-check') });
}

async function timed(workspace, args) {
  const start = performance.now();
  const { stdout } = await succeed(workspace.nx(args, { env: { NX_ISOLATE_PLUGINS: undefined } }));
  return { stdout, ms: performance.now() - start };
}

/** The sides take turns, so that a change in load meets them all. The first round only warms the disk. */
async function compare(rounds, without, sides) {
  const times = new Map([without, ...Object.values(sides)].map((side) => [side, []]));
  for (let round = 0; round <= rounds; round++) for (const [side, all] of times) all.push(await side());
  const median = (all) => Math.round(all.slice(1).sort((a, b) => a - b)[Math.floor(rounds / 2)]);
  const base = times.get(without);
  return Object.entries(sides).map(([what, side]) => ({
    what,
    'without (ms)': median(base),
    'with (ms)': median(times.get(side)),
    'added (ms)': median(times.get(side).map((ms, round) => ms - base[round])),
  }));
}
