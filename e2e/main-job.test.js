import { describe, expect, it } from 'vitest';
import { cart, codes, money, runTasks, verdicts, withPlugin } from './main-job-projects.js';
import { createWorkspace, nxWorkspace, succeed } from './support/index.js';

const RUNNERS = { cart: 'vitest', invoice: 'jest' };
const weakProjects = () => ({
  money: money(),
  ...Object.fromEntries(
    Object.entries(RUNNERS).map(([name, runner]) => [name, cart(runner, { name, weak: true })]),
  ),
});

async function expectRightVerdicts(workspace) {
  const { status, output } = await runTasks(workspace, [
    'run-many',
    '-t',
    'behavioral-check',
    '-p',
    'cart,invoice',
  ]);
  expect(status, output).toBe(1);
  for (const name of Object.keys(RUNNERS)) {
    const report = workspace.report(`libs/${name}`, 'behavioral-check');
    expect(verdicts(report), output).toEqual({ 'AC-1': 'killed', 'AC-2': 'survived' });
    expect(report.outcome).toBe('failed');
    expect(report.mutation.noCoverage).toBe(0);
    expect(output).toContain(`libs/${name}/src/index.ts:8`);
  }
  expect(workspace.git('status', '--porcelain')).toBe('');
}

describe('Vitest and Jest give the right verdicts', () => {
  it('with tsconfig paths, with and without a dist', async () => {
    const workspace = await createWorkspace(withPlugin(nxWorkspace({ projects: weakProjects() })));
    await expectRightVerdicts(workspace);
    await succeed(workspace.run('tsc', ['-p', 'libs/cart', '--outDir', 'dist', '--noCheck']));
    await succeed(workspace.run('tsc', ['-p', 'libs/invoice', '--outDir', 'dist', '--noCheck']));
    workspace.write({ 'dist/libs/cart/SPEC.md': workspace.read('libs/cart/SPEC.md') });
    await expectRightVerdicts(workspace);
  });

  it('with npm workspaces whose packages lead to a dist', async () => {
    const files = nxWorkspace({ layout: 'workspaces', projects: weakProjects() });
    const workspace = await createWorkspace(
      withPlugin(files, {}, { targetDefaults: { test: { dependsOn: ['build'] } } }),
    );
    await expectRightVerdicts(workspace);
    expect(workspace.exists('libs/cart/dist/index.js')).toBe(true);
  });

  it('with npm workspaces and no dist', async () => {
    const files = nxWorkspace({ layout: 'workspaces', projects: weakProjects() });
    const config = 'libs/cart/vitest.config.mts';
    files[config] = files[config].replace(
      '  test:',
      "  ssr: { resolve: { conditions: ['@acme/source'] } },\n  test:",
    );
    const workspace = await createWorkspace(withPlugin(files, {}, { targetDefaults: {} }));
    await expectRightVerdicts(workspace);
    expect(workspace.exists('libs/money/dist')).toBe(false);
  });
});

it('is set up by init under an alias, turns nothing red, and overwrites nothing', async () => {
  const unspecified = ({ files: { 'SPEC.md': _, ...files }, ...project }) => ({ ...project, files });
  const projects = {
    money: money(),
    cart: unspecified(cart()),
    invoice: unspecified(cart('jest', { name: 'invoice' })),
  };
  const files = { 'libs/money/stryker.conf.json': {}, 'libs/assets/project.json': { name: 'assets' } };
  const workspace = await createWorkspace(nxWorkspace({ projects, files }), { installAs: 'spec-check' });
  const changed = () =>
    workspace
      .git('status', '--porcelain')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);

  const unknown = await workspace.nx(['g', 'spec-check:init', '--projects=cart,carts']);
  expect(unknown.output).toContain(
    'No project is called "carts". Choose from: assets, cart, invoice, money.',
  );
  expect(changed()).toEqual([]);

  await succeed(workspace.nx(['g', 'spec-check:configuration', '--project=cart']));
  expect(changed()).toEqual([
    'M .gitignore',
    'M nx.json',
    '?? libs/cart/SPEC.md',
    '?? libs/cart/stryker.config.json',
  ]);
  expect(workspace.json('nx.json').plugins).toContain('spec-check/plugin');
  expect(workspace.json('nx.json').namedInputs.production).toContain('!{projectRoot}/SPEC.md');
  workspace.commit('Configure one project');

  await succeed(workspace.nx(['g', 'spec-check:init']));
  expect(changed()).toEqual(['?? libs/invoice/SPEC.md', '?? libs/invoice/stryker.config.json']);
  expect(workspace.json('libs/invoice/stryker.config.json')).toMatchObject({
    testRunner: 'jest',
    thresholds: { break: 80 },
  });
  workspace.commit('Configure the rest');

  const { status, output } = await runTasks(workspace, ['run', 'cart:behavioral-check']);
  expect(status, output).toBe(0);
  expect(output).toContain('nothing in it is proven yet');
  expect(changed()).toEqual([]);
});

it('plans, selects, hides witnesses, and says when it could not run', async () => {
  const projects = { money: money(), cart: cart('vitest', { weak: true }) };
  const workspace = await createWorkspace(withPlugin(nxWorkspace({ projects })));
  const check = async (...args) => ({
    ...(await runTasks(workspace, ['run', 'cart:behavioral-check', ...args])),
    report: workspace.report('libs/cart', 'behavioral-check'),
  });

  const hidden = await check('--witnesses=false');
  expect(hidden.status, hidden.output).toBe(1);
  expect(hidden.report.features[0].criteria[1].survivors[0].witness).toEqual({ test: expect.any(String) });

  const plan = await check('--plan');
  expect(plan.status, plan.output).toBe(0);
  expect(plan.output).toContain('libs/cart/src/index.spec.ts:8  AC-2: takes off');
  expect(plan.report.mutation).toBeUndefined();
  expect(plan.report.notices.map(({ code }) => code)).toEqual(['plan-only']);

  const one = await runTasks(workspace, [
    'run-many',
    '-t',
    'behavioral-check',
    '--feature=cart',
    '--ac=AC-1',
  ]);
  expect(one.status, one.output).toBe(0);
  expect(verdicts(workspace.report('libs/cart', 'behavioral-check'))).toEqual({
    'AC-1': 'killed',
    'AC-2': 'passed',
  });
  expect(verdicts(workspace.report('libs/money', 'behavioral-check'))).toEqual({ 'AC-1': 'passed' });

  const unknown = await check('--ac=3.10');
  expect(unknown.status).toBe(1);
  expect(unknown.report.outcome).toBe('error');
  expect(codes(unknown.report)).toEqual(['unknown-criterion']);
  expect(unknown.output).toContain('No criterion is called "3.10"');
});
