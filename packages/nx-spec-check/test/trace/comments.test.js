import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
// The runners load the reporters by path, so this needs the built package.
import { runTests } from '../../dist/runners/outcomes/run-tests.js';
import { traceRun } from '../../src/checks/trace-run.js';
import { lines, specsOf } from '../spec/read.js';
import { specText, test } from './cite.js';
import { folderWith } from './folder.js';

const specs = specsOf({ 'lib/SPEC.md': specText(...Array.from({ length: 12 }, (_, at) => `AC-${at + 1}`)) });
const cited = ({ manifest }) =>
  manifest.tests.map(
    ({ titles, status, cites }) => `${titles.at(-1)} ${status} ${cites.map(({ id }) => id)}`,
  );

it.each([
  ['vitest', 'vitest.config.mjs', 'export default { test: { globals: true } };'],
  ['jest', 'jest.config.js', 'module.exports = { transform: {} };'],
])('binds comments to the tests that %s really ran', async (runner, configFile, config) => {
  const source = lines(
    '// Validates: AC-12',
    "const text = '// Verifies: AC-11';",
    '/**',
    ' * **Validates: AC-1,',
    ' *   AC-2**',
    ' */',
    "describe('group', () => {",
    "  it('inherits', () => {});",
    '});',
    "describe('others', () => {",
    '  // Verifies: AC-3',
    "  it('same', () => {});",
    "  it('same', () => {});",
    '  // Verifies: AC-4',
    '  it.each([',
    '    1, 2,',
    "  ])('row %i', () => {});",
    "  it('inside', () => {",
    '    // Validates: AC-5',
    '  });',
    "  it('beside', () => {}); // Verifies: AC-6",
    "  it('after', () => {});",
    '  // Verifies: AC-7',
    "  it.skip('skipped', () => {});",
    '  // Verifies: AC-8',
    "  // it('commented out', () => {});",
    "  it('innocent', () => {});",
    '  if (text === 0) {',
    '    // Verifies: AC-9',
    "    it('never made', () => {});",
    '  }',
    '  // Verifies: AC-10',
    "  it('first', () => {}); it('second', () => {});",
    '  // Verifies: AC-11',
    '  // TODO: write this one',
    '',
    "  it('unrelated', () => {}); // TODO also verifies: AC-12",
    '});',
  );
  const workspaceRoot = folderWith({ [`lib/${configFile}`]: config, 'lib/a.test.js': source });
  symlinkSync(join(import.meta.dirname, '../../../../node_modules'), join(workspaceRoot, 'node_modules'));
  const project = { workspaceRoot, name: 'lib', root: 'lib', dependencyRoots: [], projectRoots: ['lib'] };
  const run = await runTests({ ...project, test: { runner, cwd: 'lib', env: {} } });
  const traced = await traceRun({ workspaceRoot, specs, run });

  expect(cited(traced)).toEqual([
    'inherits passed AC-1,AC-2',
    'same passed AC-3',
    'row 1 passed AC-4',
    'row 2 passed AC-4',
    'inside passed AC-5',
    'beside passed AC-6',
    'skipped skipped AC-7',
    'first passed AC-10',
  ]);
  expect(traced.report.notices.map(({ code, line }) => `${code} ${line}`)).toEqual([
    'unbound-comment 1',
    'unbound-comment 25',
    'unbound-comment 34',
  ]);
});

it('goes by titles where a report has no lines, but only by certain ones', async () => {
  const source = lines(
    "describe('seats', () => {",
    '  // Verifies: AC-1',
    "  it('holds', (): void => {});",
    '  // Verifies: AC-2',
    "  it('same', () => {});",
    "  it('same', () => {});",
    '});',
  );
  const tests = ['seats holds', 'seats > same', 'seats > same'].map((title) =>
    test(title, { line: undefined }),
  );
  const traced = await traceRun({
    workspaceRoot: folderWith({ 'lib/a.test.ts': source }),
    specs,
    run: { tests, faults: [] },
  });
  expect(cited(traced)).toEqual(['seats holds passed AC-1']);
});
