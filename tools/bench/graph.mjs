import { mkdtempSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { cart, money, withPlugin } from '../../e2e/main-job-projects.js';
import { createWorkspace, inFolder, nxWorkspace, succeed } from '../../e2e/support/index.js';
import { installTarball, scratch } from '../../e2e/support/install.js';

const PROJECTS = 500;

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
      await overhead('vitest', +rounds),
      await overhead('jest', +rounds),
    ]);
  } finally {
    rmSync(process.env.E2E_FOLDER, { recursive: true, force: true });
  }
}

/** Both sides have the same files and no other plugin, whose own start would hide some of this one's. */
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
    'node_modules/idle/package.json': { name: 'idle', type: 'module', main: 'index.js' },
    'node_modules/idle/index.js': "export const createNodes = ['**/SPEC.md', () => []];",
  });
  const ours = show(['nx-spec-check/plugin'], PROJECTS + 1);
  return [
    await compare(`cold graph of ${PROJECTS} projects`, rounds, show([], 0), ours),
    await compare('the same, against a plugin that does nothing', rounds, show(['idle'], 0), ours),
  ];
}

async function overhead(runner, rounds) {
  const workspace = await createWorkspace(
    withPlugin(nxWorkspace({ projects: { money: money(), cart: cart(runner) } })),
  );
  const run = (target) => async () =>
    (await timed(workspace, ['run', `cart:${target}`, '--skip-nx-cache'])).ms;
  return compare(`spec-check against test, ${runner}`, rounds, run('test'), run('spec-check'));
}

async function timed(workspace, args) {
  const start = performance.now();
  const { stdout } = await succeed(workspace.nx(args, { env: { NX_ISOLATE_PLUGINS: undefined } }));
  return { stdout, ms: performance.now() - start };
}

/** The two sides take turns, so that a change in load meets both. The first round only warms the disk. */
async function compare(what, rounds, without, withOurs) {
  const pairs = [];
  for (let round = 0; round <= rounds; round++) pairs.push([await without(), await withOurs()]);
  const median = (pick) =>
    Math.round(
      pairs
        .slice(1)
        .map(pick)
        .sort((a, b) => a - b)[Math.floor(rounds / 2)],
    );
  return {
    what,
    'without (ms)': median(([a]) => a),
    'with (ms)': median(([, b]) => b),
    'added (ms)': median(([a, b]) => b - a),
  };
}
