import { readFileSync, writeFileSync } from 'node:fs';
import { describe, beforeAll, beforeEach, expect, it } from 'vitest';
import { mutationErrors, reportErrors } from '../packages/nx-spec-check/test/report/schemas.js';
import {
  affected,
  BILLING,
  codes,
  HELPER,
  onBranch,
  SOURCE,
  SPEC,
  startOver,
  TESTS,
  verdicts,
} from './pull-request-fixture.js';
import { succeed } from './support/index.js';
import { expectSample } from './support/samples.js';

const FOLDER = 'reports/spec-check/libs/billing/behavioral-check';

describe('a change to a small project', () => {
  let workspace;
  beforeAll(async () => {
    workspace = await onBranch();
  });
  beforeEach(() => startOver(workspace));

  const report = () => workspace.report('libs/billing', 'behavioral-check');
  const gut = () => workspace.edit(TESTS, 'toBe(500)', 'toBeDefined()');
  const hook = (event) =>
    workspace.bin(['hook'], {
      cwd: 'libs',
      input: JSON.stringify({ hook_event_name: 'Stop', cwd: workspace.root, ...event }),
    });

  it('passes when it is honest, and its report is current until the next edit', async () => {
    workspace.edit(SPEC, /$/, '- AC-3: Fees are a tenth.\n');
    workspace.commit('Specify fees');
    workspace.write({
      'libs/billing/src/gebühr.ts': 'export const fee = (net: number) => net / 10;\n',
      'libs/billing/src/gebühr.spec.ts':
        "import { fee } from './gebühr.js';\nit('AC-3: takes a tenth', () => expect(fee(50)).toBe(5));\n",
    });
    await succeed(affected(workspace));
    expect(report().features[0].criteria.map(({ checked, verdict }) => [checked, verdict])).toEqual([
      [false, undefined],
      [false, undefined],
      [true, 'killed'],
    ]);
    expectSample('docs/reports.md', 'merged', (await succeed(workspace.bin(['report']))).stdout);

    gut();
    const { status, stdout } = await workspace.bin(['report']);
    expect([status, stdout]).toEqual([2, expect.stringContaining(`${FOLDER} is out of date`)]);
    expect(workspace.read('reports/spec-check/index.html')).not.toContain('Fees are a tenth');
  });

  it('is out of date after an edit during its mutation run', async () => {
    workspace.saveDuring('behavioral-check', TESTS, SOURCE);
    await succeed(workspace.nx(['run', 'billing:behavioral-check']));
    const { status, stdout } = await workspace.bin(['report']);
    expect([status, stdout]).toEqual([2, expect.stringContaining(`${FOLDER} is out of date`)]);
  });

  it('fails when it only guts an assertion, and says so in every format', async () => {
    gut();
    workspace.commit('Go green');
    const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: workspace.path('../step.md') };
    expect((await affected(workspace, { env: { ...env, SPEC_CHECK_GITHUB: 'false' } })).status).toBe(1);
    expect(verdicts(report())).toEqual(['killed', 'survived']);
    expect(reportErrors(report())).toEqual([]);
    expect(mutationErrors(workspace.json(`${FOLDER}/mutation.json`))).toEqual([]);
    expectSample('docs/agents.md', 'fix', workspace.read(`${FOLDER}/fix.md`));

    // Nx adds a section of its own. The next step gets a new file.
    expect(workspace.read('../step.md')).not.toContain('## spec-check');
    workspace.remove('../step.md');
    const { status, stdout } = await workspace.bin(['report', '--since=main'], { env });
    expect(status).toBe(1);
    expect(stdout).toContain('::error file=libs/billing/SPEC.md,line=4,');
    expect(stdout).toContain('::warning file=libs/billing/src/index.ts,line=6,');
    expect(workspace.read('../step.md')).toBe(`${workspace.read('reports/spec-check/summary.md')}\n`);
  });

  it('fails when it only guts a helper, and replays no pass from before the ref moved', async () => {
    workspace.edit(HELPER, 'toBe(amount)', 'toBeDefined()');
    workspace.git('branch', '--force', 'base', workspace.commit('Go green'));
    const run = () => workspace.nx(['run', 'billing:behavioral-check', '--since=base']);
    await succeed(run());
    expect(report()).toMatchObject({ outcome: 'passed', mutation: { total: 0 } });
    workspace.git('branch', '--force', 'base', 'main');
    expect((await run()).status).toBe(1);
    expect(verdicts(report())).toEqual(['survived', 'killed']);
  });

  it('fails by the joint score of its lines, and reports those that no criterion reaches', async () => {
    workspace.edit(SOURCE, '  return Math', '  if (amount < 0 || charged < 0) return 0;\n  return Math');
    workspace.edit(SOURCE, /$/, 'export function half(a: number) {\n  return a / 2;\n}\n');
    expect((await affected(workspace)).status).toBe(1);
    expect(report().findings).toMatchObject([{ code: 'weak-change', file: SOURCE, line: 6 }]);
    expect(report().notices).toMatchObject([{ code: 'unreached-change', file: SOURCE, line: 9 }]);
  });

  it('sends an agent back once with the findings, and lets it stop when they are mended', async () => {
    await succeed(workspace.nx(['g', 'nx-spec-check:agent-hook']));
    const [{ command }] = workspace.json('.claude/settings.json').hooks.Stop[0].hooks;
    gut();
    const blocked = await workspace.run('sh', ['-c', command], {
      env: { CLAUDE_PROJECT_DIR: workspace.root },
      input: '{"stop_hook_active":false}',
    });
    expect(blocked).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('saw `900` instead of `500`'),
    });

    startOver(workspace);
    workspace.remove(SPEC);
    const again = await hook({ stop_hook_active: true });
    expect([again.status, JSON.parse(again.stdout)]).toEqual([
      0,
      { systemMessage: expect.stringContaining('still fails') },
    ]);

    startOver(workspace);
    expect(await hook({})).toMatchObject({ status: 0, output: '' });
    for (const [args, input] of [
      [[], 'no JSON'],
      [['--since=nowhere'], '{}'],
      [['--misspelt'], '{}'],
    ])
      expect((await workspace.bin(['hook', ...args], { input })).status).toBe(1);
  });
});

it('adopts a project with a baseline, fails only what is new, and stubs what is untested', async () => {
  const files = {
    ...BILLING,
    'SPEC.md': `${BILLING['SPEC.md']}- AC-3: Invoices have numbers.\n`,
    'src/index.spec.ts': BILLING['src/index.spec.ts'].replace('toBe(500)', 'toBeDefined()'),
  };
  const workspace = await onBranch({ billing: { files } });
  const check = (target) => workspace.nx(['run', `billing:${target}`]);
  await succeed(workspace.bin(['baseline']));
  expectSample('docs/ci.md', 'baseline', workspace.read('spec-check.baseline.json'));

  workspace.edit(SPEC, '# Billing\n', '# Billing\n\nEvery line moves down.\n');
  await succeed(check('behavioral-check'));
  expect(
    workspace
      .report('libs/billing', 'behavioral-check')
      .features[0].criteria.map(({ baselined }) => baselined),
  ).toEqual([false, true, true]);

  workspace.edit(TESTS, 'AC-1:', 'AC-1, AC-3:');
  workspace.edit(
    SPEC,
    /$/,
    '- AC-4: Credit notes name their invoice, as in AC-3.\n- AC-5: Amounts are in "cents".\n',
  );
  await succeed(workspace.nx(['g', 'nx-spec-check:test-stubs', 'billing']));
  const { findings, notices } = workspace.report('libs/billing', 'spec-check');
  expect([codes(findings), codes(notices)]).toEqual([
    ['untested-criterion', 'untested-criterion'],
    ['baseline-fixed'],
  ]);

  expect((await workspace.bin(['baseline', '--prune', '--target=spec-check'])).status).toBe(1);
  expect(codes(workspace.json('spec-check.baseline.json').findings)).toEqual(['weak-criterion']);
  const { criteria } = workspace.report('libs/billing', 'spec-check').features[0];
  expect(criteria.map(({ tests }) => tests.map(({ status }) => status).join())).toEqual([
    'passed',
    'passed',
    'passed',
    'todo',
    'todo',
  ]);
});

it("runs only one line's mutants when one line changes in a project with 500", async () => {
  const numbers = Array.from({ length: 100 }, (_, at) => at);
  const files = {
    'SPEC.md': '- AC-1: Each step is linear.\n',
    'src/index.ts': numbers
      .map((at) => `export function step${at}(x: number) { return x * 3 + x * 5 - ${at + 1}; }\n`)
      .join(''),
    'src/index.spec.ts': `import { appendFileSync } from 'node:fs';
import * as steps from './index.js';

it.each(${JSON.stringify(numbers)})('AC-1: step %i', (at) => {
  appendFileSync(process.env.RUN_LOG, at + '\\n');
  expect(steps['step' + at](2)).toBe(15 - at);
});
`,
  };
  const workspace = await onBranch({ steps: { files } });
  const log = workspace.path('../runs.log');
  const run = async (...args) => {
    writeFileSync(log, '');
    await succeed(workspace.nx(['run', 'steps:behavioral-check', ...args], { env: { RUN_LOG: log } }));
    const runs = Map.groupBy(readFileSync(log, 'utf8').trim().split('\n'), Number);
    return { runsOf: (at) => runs.get(at).length, ...workspace.report('libs/steps', 'behavioral-check') };
  };
  const whole = await run();
  expect(whole.mutation.total).toBe(500);

  workspace.edit('libs/steps/src/index.ts', 'x * 3 + x * 5 - 42;', 'x * 5 + x * 3 - 42;');
  const { mutants, runsOf, features } = await run('--since=main');
  expect(mutants.map(({ start, status }) => [start.line, status])).toEqual(Array(5).fill([42, 'killed']));
  expect(features[0].criteria[0].checked).toBe(false);
  // Every test runs a few times without a mutant. Only that of the changed line runs with its five.
  expect(runsOf(41) - runsOf(7)).toBeGreaterThanOrEqual(5);
  expect(whole.runsOf(7) - runsOf(7)).toBeGreaterThanOrEqual(5);
});
