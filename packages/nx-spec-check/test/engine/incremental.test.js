import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { setUp } from './editable-project.js';
import { makeProject } from './project.js';
import { editFunctions } from './random-functions.js';

const seed = Number(process.env.SEED ?? 1);

it('equals a cold run after each edit in a random sequence', async ({ onTestFinished }) => {
  const { project, versions, check } = setUp('vitest', onTestFinished);
  const paths = Object.keys(versions);
  const [edits] = await fc.sample(fc.shuffledSubarray(paths, { minLength: paths.length }), {
    seed,
    numRuns: 1,
  });
  let before = (await check()).report;
  for (const path of edits) {
    project.write(path, versions[path][1]);
    const { run, report, tracedShift, ranShift } = await check();
    const traced = await project.trace();
    expect(run, path).toEqual(traced.run);
    expect(report, path).toEqual((await project.check({ traced, concurrency: 1 })).report);
    expect(report, path).not.toEqual(before);
    expect(ranShift, path).toBe(/offset|config/.test(path));
    expect(tracedShift, path).toBe(ranShift);
    before = report;
  }
});

it('equals a cold run after each random edit to a function', ({ onTestFinished }) =>
  editFunctions('vitest', { seed, edits: 4, onTestFinished }));

it('runs nothing twice, unless the state is damaged or foreign', async ({ onTestFinished }) => {
  const { project, check } = setUp('vitest', onTestFinished);
  const { run, report } = await check();
  expect(await check()).toEqual({ run, report, tracedShift: false, ranShift: false });
  const state = join(project.facts.workspaceRoot, 'reports/spec-check/lib/incremental.state');
  writeFileSync(state, readFileSync(state, 'utf8').replace('asserted', 'crashed'));
  expect(await check()).toEqual({ run, report, tracedShift: true, ranShift: true });
  project.facts.name = 'another';
  expect(await check()).toMatchObject({ run, tracedShift: true, ranShift: true });
});

it('follows a variable of the CI job where a file names it, and only there', async ({ onTestFinished }) => {
  const { project, check } = setUp('vitest', onTestFinished, {
    'src/branch.test.js': `import { tax } from './tax.js';
      it('AC-4', () => { const due = tax(1); if (process.env.GITHUB_REF === 'main') expect(due).toBe(2); });`,
  });
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('GITHUB_REF', 'main');
  const before = await check();
  vi.stubEnv('GITHUB_REF', 'other');
  const { report, ranShift } = await check();
  expect(ranShift).toBe(false);
  expect(report).not.toEqual(before.report);
  expect(report).toEqual((await project.check({ concurrency: 1 })).report);
});

it('keeps no outcome of a test that cites nothing, whose inputs are unknown', async ({ onTestFinished }) => {
  const { project, versions, check } = setUp('vitest', onTestFinished, {
    'src/i.test.js': `import { readFileSync } from 'node:fs';
      import { tax } from './tax.js';
      it('AC-4', () => { expect(tax(1)).toBe(2); });
      it('has cases', () => { expect(readFileSync('src/cases.json', 'utf8')).toBe('[2, 5]'); });`,
    // As a glob, this name would also stand for the other.
    'src/[id].test.js': `import { tax } from './tax.js';\nit('AC-5', () => { expect(tax(2)).toBe(4); });`,
  });
  await check();
  project.write('src/cases.json', versions['src/cases.json'][1]);
  const { run } = await project.trace({ incremental: true });
  expect(run.tests.filter(({ status }) => status === 'failed')).toMatchObject([{ titles: ['has cases'] }]);
  expect(run).toMatchObject((await project.trace()).run);
});

it('under jest, follows a fixture that a test names by a URL of jsdom', async ({ onTestFinished }) => {
  const project = makeProject('jest', {
    'src/scale.js': `export const scale = (n) => n * 3;`,
    'src/n.json': '2',
    // A change to a file that no test is seen to use would run them all.
    'src/other.test.js': `import { scale } from './scale.js';
      it('AC-2', () => { require('./n.json'); expect(scale(1)).toBe(3); });`,
    'src/scale.test.js': `/** @jest-environment jsdom */
      import { readFileSync } from 'node:fs';
      import { scale } from './scale.js';
      it('AC-1', () => {
        const n = JSON.parse(readFileSync(new URL('n.json', 'file://' + __filename)));
        expect(scale(n)).toBe(n * 3);
      });`,
  });
  onTestFinished(project.remove);
  const traced = await project.trace();
  const check = async () => (await project.check({ traced, incremental: true, concurrency: 1 })).criteria;
  expect((await check())['AC-1'].cells.asserted).toBe(2);
  project.write('src/n.json', '0');
  expect((await check())['AC-1'].cells.asserted).toBe(1);
});

it('under jest, follows a fixture that a test copies, and a manifest that one test imports', async ({
  onTestFinished,
}) => {
  const uses = (id, load) => `import { copyFileSync, readFileSync } from 'node:fs';
    import { scale } from './scale.js';
    it('${id}', () => { ${load} expect(scale(n)).toBe(n * 3); });`;
  const project = makeProject('jest', {
    'src/scale.js': `export const scale = (n) => n * 3;`,
    'src/n.json': '2',
    'src/reads.test.js': uses(
      'AC-1',
      `const n = JSON.parse(readFileSync('src/n.json')); require('../package.json');`,
    ),
    'src/copies.test.js': uses(
      'AC-2',
      `copyFileSync('src/n.json', process.env.COPY); const n = JSON.parse(readFileSync(process.env.COPY));`,
    ),
  });
  onTestFinished(project.remove);
  const copy = (project.facts.test.env.COPY = join(project.facts.workspaceRoot, '.git'));
  const traced = await project.trace();
  const check = async () => (await project.check({ traced, incremental: true, concurrency: 1 })).criteria;
  expect((await check())['AC-2'].cells.asserted).toBe(2);
  project.write('src/n.json', '0');
  expect((await check())['AC-2'].cells.asserted).toBe(1);
  project.write('package.json', '{ "private": true }');
  writeFileSync(copy, '');
  await check();
  expect(readFileSync(copy, 'utf8')).toBe('0');
});
