import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { mergeReports } from '../../src/checks/merge-reports.js';
import { publish } from '../../src/checks/publish.js';
import { outcomeOf, titleOf } from '../../src/report/overview.js';
import { CART, repository } from '../guard/repository.js';
import { criterion, failedReport, FILE, PROVEN, reportOf, SOURCE } from './reports.js';

const FOLDER = 'reports/spec-check/libs/billing/behavioral-check';
const passed = reportOf([criterion(1, 'adds', PROVEN)]);
let printed;

beforeEach(() => {
  printed = '';
  vi.spyOn(process.stdout, 'write').mockImplementation((text) => (printed += text));
  vi.stubEnv('GITHUB_ACTIONS', undefined);
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function workspace() {
  const repo = repository({ ...CART, [FILE]: SOURCE, 'libs/billing/SPEC.md': '- AC-1: It adds.\n' });
  const scope = {
    workspaceRoot: repo.root,
    projectRoot: 'libs/billing',
    dependencyRoots: ['libs/cart'],
    projectRoots: ['libs/billing', 'libs/cart', 'libs/other'],
  };
  return {
    ...repo,
    has: (file) => existsSync(join(repo.root, file)),
    publish: (report, more) => publish({ ...scope, target: 'behavioral-check', report, ...more }),
    merge: (more) => mergeReports({ workspaceRoot: repo.root, ...more }),
  };
}

it('writes a prompt for a failing run, and takes it away with the next passing one', async () => {
  const { publish, has, read } = workspace();
  await publish(failedReport());
  expect(read(`${FOLDER}/fix.md`)).toContain('billing/AC-2');
  expect(JSON.parse(read(`${FOLDER}/mutation.json`)).files[FILE].source).toBe(SOURCE);
  await publish(passed);
  expect(['fix.md', 'mutation.json', 'index.html'].map((name) => has(`${FOLDER}/${name}`))).toEqual([
    false,
    false,
    true,
  ]);
});

it('prints no empty line, which Nx would drop', async () => {
  await workspace().publish(failedReport());
  expect(printed).toContain('\n \nFindings\n');
  expect(printed).not.toContain('\n\n');
});

it('writes the same bytes in another folder', async () => {
  const [one, other] = [workspace(), workspace()];
  for (const each of [one, other]) await each.publish(failedReport());
  for (const name of ['report.json', 'index.html', 'mutation.json', 'fix.md', 'inputs.json'])
    expect(one.read(`${FOLDER}/${name}`) === other.read(`${FOLDER}/${name}`), name).toBe(true);
});

it('cannot run with a broken baseline', async () => {
  const { publish, write } = workspace();
  write({ 'spec-check.baseline.json': '{' });
  expect(await publish(passed)).toMatchObject({ outcome: 'error', findings: [{ code: 'bad-baseline' }] });
});

it('merges each project once, by its fullest report', async () => {
  const { publish, merge, read } = workspace();
  await publish(passed, { target: 'spec-check' });
  await publish(failedReport());
  await publish(passed, {
    target: 'spec-check',
    project: 'cart',
    projectRoot: 'libs/cart',
    dependencyRoots: [],
  });
  const overview = await merge();
  expect(overview.reports.map(titleOf)).toEqual(['billing:behavioral-check', 'cart:spec-check']);
  expect(outcomeOf(overview)).toBe('failed');
  for (const name of ['index.html', 'summary.md', 'fix.md'])
    expect(read(`reports/spec-check/${name}`)).toContain('refunds never exceed');
});

it.for([
  ['a source changes', { [FILE]: 'changed' }],
  ['a test is added', { 'libs/billing/src/new.spec.ts': '' }],
  ['a dependency changes', { 'libs/cart/src/total.ts': '' }],
  ['nx.json changes', { 'nx.json': {} }],
  ['the project is deleted', { 'libs/billing': null }],
  ['its stamp is missing', { [`${FOLDER}/inputs.json`]: null }],
  ['it is cut off', { [`${FOLDER}/report.json`]: (text) => text.slice(0, 99) }],
])('does not show a report once %s', async ([, change]) => {
  const { publish, merge, write, read } = workspace();
  await publish(passed);
  write(change);
  const overview = await merge();
  expect(overview).toEqual({ reports: [], leftOvers: [{ folder: FOLDER, reason: expect.any(String) }] });
  expect(outcomeOf(overview)).toBe('error');
  expect(read('reports/spec-check/summary.md')).toContain('Incomplete: 1 report out of date');
});

it('does not show a report once its ref has moved', async () => {
  const { publish, merge, commit, git } = workspace();
  commit();
  await publish(passed, { since: 'main' });
  git('branch', '--force', 'main', 'HEAD');
  expect((await merge()).leftOvers).toEqual([
    { folder: FOLDER, reason: '"main" has moved since it was written.' },
  ]);
});

it('still shows a report after changes that Nx would not run it again for', async () => {
  const { publish, merge, write, commit } = workspace();
  await publish(passed);
  write({
    'libs/other/a.ts': '',
    'README.md': '',
    'libs/cart/src/cart.spec.ts': '',
    'libs/cart/SPEC.md': '',
  });
  commit();
  expect(outcomeOf(await merge())).toBe('passed');
});

it('passes without reports only when the guard has run and found nothing', async () => {
  const { merge, write } = workspace();
  expect(outcomeOf(await merge())).toBe('error');
  expect(outcomeOf(await merge({ since: 'main' }))).toBe('passed');
  write({ 'nx.json': {} });
  expect((await merge({ since: 'main' })).reports).toMatchObject([
    { outcome: 'failed', findings: [{ code: 'guard-plugin-changed' }] },
  ]);
});

it('speaks to GitHub from a failing target and from the merge, unless switched off', async () => {
  const { publish, merge, write, read, root } = workspace();
  write({ 'step.md': 'Earlier\n' });
  vi.stubEnv('GITHUB_ACTIONS', 'true');
  vi.stubEnv('GITHUB_STEP_SUMMARY', join(root, 'step.md'));
  const told = () => [
    printed.match(/^::error /gm)?.length ?? 0,
    read('step.md').split('## spec-check').length - 1,
  ];
  await publish(passed);
  expect(told()).toEqual([0, 0]);
  await publish(failedReport());
  expect(told()).toEqual([1, 1]);
  await merge();
  expect(told()).toEqual([2, 2]);
  vi.stubEnv('SPEC_CHECK_GITHUB', 'false');
  await publish(failedReport());
  expect(told()).toEqual([2, 2]);
  expect(read('step.md')).toMatch(/^Earlier\n/);
});

it('says that the folder cannot be written, in place of a stack', async () => {
  const { root, merge } = workspace();
  writeFileSync(join(root, 'reports'), '');
  await expect(merge()).rejects.toMatchObject({ name: 'UserError', code: 'unwritable-report' });
});
