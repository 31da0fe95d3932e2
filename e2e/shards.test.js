import { expect, it } from 'vitest';
import { cart, codes, money, runTasks, verdicts, withPlugin } from './main-job-projects.js';
import { createWorkspace, nxWorkspace } from './support/index.js';

const REPORT = 'reports/spec-check/libs/cart/behavioral-check/report.json';
const MERGE_ALONE = ['run', 'cart:behavioral-check', '--excludeTaskDependencies'];

it('merges shards into the unsharded report, and refuses one that is missing or left over', async () => {
  const projects = { money: money(), cart: cart('vitest', { weak: true }) };
  // The shards must take this option from the target that merges them.
  const targetDefaults = { 'behavioral-check': { options: { mutateDependencies: true } } };
  const workspace = await createWorkspace(
    withPlugin(nxWorkspace({ projects }), { shards: 1 }, { targetDefaults }),
  );
  const report = () => JSON.parse(workspace.read(REPORT));
  await runTasks(workspace, ['run', 'cart:behavioral-check']);
  const unsharded = workspace.read(REPORT);
  expect(verdicts(report())).toEqual({ 'AC-1': 'killed', 'AC-2': 'survived' });
  expect(report().mutants.map(({ file }) => file)).toContain('libs/money/src/index.ts');

  workspace.edit('nx.json', '"shards": 1', '"shards": 2');
  workspace.remove('reports');
  const first = await runTasks(workspace, ['run', 'cart:behavioral-check-shard-1']);
  expect(first.status, first.output).toBe(0);
  expect((await runTasks(workspace, MERGE_ALONE)).output).toContain('Shard 2 of 2 is missing');
  expect(report().outcome).toBe('error');

  workspace.remove('reports');
  const merge = await runTasks(workspace, ['run', 'cart:behavioral-check']);
  expect(merge, merge.output).toMatchObject({
    status: 1,
    ran: ['cart:behavioral-check', 'cart:behavioral-check-shard-2'],
  });
  expect(workspace.read(REPORT)).toBe(unsharded);
  const sizes = [...merge.output.matchAll(/Shard \d of 2 ran (\d+) of/g)].map(([, size]) => Number(size));
  expect(sizes[0] + sizes[1]).toBe(report().mutation.total);
  expect(Math.abs(sizes[0] - sizes[1])).toBeLessThanOrEqual(1);

  await runTasks(workspace, MERGE_ALONE);
  expect(workspace.read(REPORT)).toBe(unsharded);
  // The same mutants and the same tests, which now assert something else.
  workspace.edit('libs/cart/src/index.spec.ts', 'toBe(700)', 'toBeDefined()');
  await runTasks(workspace, MERGE_ALONE);
  expect(codes(report())).toEqual(['missing-shard']);
});

it('calls a merge out of date if a file was saved while a shard ran', async () => {
  const files = { 'SPEC.md': '# All\n\n- FR-1: Prices are in cents.\n' };
  const workspace = await createWorkspace(
    withPlugin(nxWorkspace({ projects: { money: money() }, files }), { shards: 2 }),
  );
  workspace.saveDuring('behavioral-check-shard-2', 'libs/money/src/index.spec.ts', 'libs/money/src/index.ts');
  workspace.edit('libs/money/src/index.spec.ts', 'AC-1', 'AC-1, FR-1');
  const { status, output } = await runTasks(workspace, ['run', 'spec-check-workspace:behavioral-check']);
  expect(status, output).toBe(0);
  const { stdout } = await workspace.bin(['report']);
  for (const root of ['libs/money', 'spec-check-workspace'])
    expect(stdout).toContain(`${root}/behavioral-check is out of date`);
  expect(stdout.replace(/\s+/g, ' ')).toContain('If Nx replays this result, run "nx reset".');
});
