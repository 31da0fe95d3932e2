import { spawnSync } from 'node:child_process';
import { beforeAll, beforeEach, expect, it } from 'vitest';
import { findActionlint } from '../tools/actionlint.mjs';
import {
  affected,
  codes,
  onBranch,
  PROJECT,
  SOURCE,
  SPEC,
  startOver,
  STRYKER,
} from './pull-request-fixture.js';
import { expectSample, samplesOf } from './support/samples.js';

let workspace;
beforeAll(async () => {
  workspace = await onBranch();
});
beforeEach(() => startOver(workspace));

const guardReport = () => workspace.report('spec-check-workspace', 'spec-check');
const guardOnly = (...args) =>
  affected(workspace, { target: 'spec-check', args: ['--exclude=billing', ...args] });
const edit = (file, from, to) => () => workspace.edit(file, from, to);
const config = (values) => () => workspace.write({ [STRYKER]: { thresholds: { break: 80 }, ...values } });
const options = (values) => () =>
  workspace.write({ [PROJECT]: { name: 'billing', targets: { 'spec-check': { options: values } } } });
const AC_2 = 'AC-2: Refunds never exceed the charge.';
const excused = {
  project: 'libs/billing',
  target: 'behavioral-check',
  code: 'weak-criterion',
  feature: 'billing',
  criterion: 'AC-2',
};

it.for([
  ['a removed criterion', 'criterion-removed', edit(SPEC, `- ${AC_2}\n`, '')],
  ['a retired criterion', 'criterion-removed', edit(SPEC, AC_2, `~~${AC_2}~~`)],
  ['a waived criterion', 'criterion-waived', edit(SPEC, AC_2, `${AC_2} (waived: too hard)`)],
  ['a draft', 'spec-drafted', edit(SPEC, '# Billing', '---\ndraft: true\n---\n# Billing')],
  [
    'a narrower Files section',
    'files-narrower',
    edit(SPEC, AC_2, `${AC_2}\n\n## Files\n\n- \`src/currency.ts\``),
  ],
  ['a lowered threshold', 'threshold-lowered', config({ thresholds: { break: 50 } })],
  ['a raised timeout', 'timeout-changed', config({ timeoutMS: 60_000 })],
  ['a narrower mutate', 'mutate-narrower', config({ mutate: ['src/currency.ts'] })],
  [
    'an excluded mutator',
    'mutator-excluded',
    config({ mutator: { excludedMutations: ['MethodExpression'] } }),
  ],
  [
    'a Stryker disable',
    'stryker-disable',
    edit(SOURCE, '  return Math', '  // Stryker disable next-line all\n  return Math'),
  ],
  [
    'a longer baseline',
    'baseline-longer',
    () => workspace.write({ 'spec-check.baseline.json': { schemaVersion: 1, findings: [excused] } }),
  ],
  ['narrower specs', 'option-narrower', options({ specs: ['SPEC.md'] })],
  ['a junit report in the place of the tests', 'option-narrower', options({ junit: ['green.xml'] })],
  ['a narrower idPattern', 'option-narrower', options({ idPattern: 'AC-[12]' })],
  [
    'changed plugin options',
    'plugin-changed',
    edit('nx.json', '"nx-spec-check/plugin"', '{ "plugin": "nx-spec-check/plugin", "exclude": ["libs/**"] }'),
  ],
])('fails %s', async ([, code, cheat]) => {
  cheat();
  workspace.commit('Go green');
  const { status, output } = await guardOnly();
  expect(status, output).toBe(1);
  expect(codes(guardReport().findings)).toEqual([`guard-${code}`]);
});

it("fails when the last spec is deleted and takes the project's targets with it, until a reviewer accepts", async () => {
  workspace.remove(SPEC);
  const refused = await affected(workspace, { args: ['--accept=false'] });
  expect(refused.status, refused.output).toBe(1);
  expectSample('docs/ci.md', 'guard', refused.output);

  const accepted = await affected(workspace, { args: ['--accept=true'] });
  expect(accepted.status, accepted.output).toBe(0);
  expect(guardReport().notices).toMatchObject([{ code: 'guard-spec-deleted', excused: 'accepted' }]);
  expect((await workspace.bin(['report', '--since=main', '--accept=true'])).status).toBe(0);
  expect(
    workspace.read('reports/spec-check/summary.md').match(/Accepted by a reviewer\W+libs\/billing\/SPEC.md/g),
  ).toHaveLength(1);
});

it('does not let a change accept itself', async () => {
  workspace.remove(SPEC);
  workspace.write({
    'nx.json': {
      ...workspace.json('nx.json'),
      targetDefaults: { 'spec-check': { options: { accept: true } } },
    },
  });
  expect((await guardOnly()).status).toBe(1);
  expect(codes(guardReport().findings)).toEqual(['guard-spec-deleted', 'guard-self-accepted']);
});

it('fails in the report when the plugin itself is removed', async () => {
  workspace.write({ 'nx.json': { ...workspace.json('nx.json'), plugins: [] } });
  const { status, stdout } = await workspace.bin(['report', '--since=main', '--accept=false']);
  expect([status, stdout]).toEqual([1, expect.stringContaining('The plugin was removed.')]);
});

it('fails a criterion that was reworded while its tests stayed', async () => {
  workspace.edit(SPEC, 'never', 'rarely');
  expect((await affected(workspace)).status).toBe(1);
  expect(workspace.report('libs/billing', 'spec-check').findings).toMatchObject([
    { code: 'guard-suspect', criterion: 'AC-2' },
  ]);
});

it('cannot run with an unknown ref, and names the fix', async () => {
  const { status, output } = await workspace.nx([
    'run',
    'spec-check-workspace:spec-check',
    '--since=origin/main',
  ]);
  expect([status, output]).toEqual([1, expect.stringContaining('git fetch origin')]);
  expect(guardReport()).toMatchObject({ outcome: 'error', findings: [{ code: 'unknown-ref' }] });
});

it('documents a workflow that passes actionlint', () => {
  const lint = (input) => spawnSync(findActionlint(), ['-'], { input, encoding: 'utf8' });
  const workflow = samplesOf('docs/ci.md').get('workflow');
  expect(lint(workflow)).toMatchObject({ status: 0, stdout: '' });
  expect(lint(workflow.replace('fetch-depth', 'fetch-dept')).status).toBe(1);
});
