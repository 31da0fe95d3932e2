import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectSample, samplesOf } from '../../../../e2e/support/samples.js';
import { folderWith } from '../trace/folder.js';

const bin = join(import.meta.dirname, '../../dist/cli/main.js');
const report = (...cases) =>
  `<testsuite name="src/refund.test.ts">${cases.map((each) => `<testcase classname="src/refund.test.ts" ${each}</testcase>`).join('')}</testsuite>`;

function run(files, ...args) {
  return spawnSync(process.execPath, [bin, ...args], { cwd: folderWith(files), encoding: 'utf8' });
}

describe('exit codes', () => {
  const files = {
    'SPEC.md': '- AC-1: holds\n',
    'rules.md': '- R1: holds\n',
    'good.xml': report('name="AC-1, R1">'),
    'bad.xml': report('name="AC-1"><failure/>'),
    'cut.xml': report('name="AC-1">').slice(0, -5),
  };

  it.each([
    ['check SPEC.md good.xml', 0, 'passed', []],
    ['check SPEC.md good.xml bad.xml', 1, 'failed', ['failing-criterion']],
    ['check SPEC.md cut.xml', 2, 'error', ['bad-report']],
    ['check gone.md good.xml', 2, 'error', ['missing-spec']],
    ['list SPEC.md rules.md', 1, 'failed', ['no-criteria']],
    ['list rules.md --id-pattern R\\d', 0, 'passed', []],
    ['list rules.md --id-pattern (', 2, 'error', ['bad-id-pattern']],
  ])('%s', (command, status, outcome, codes) => {
    const result = run(files, ...command.split(' '), '--json');
    expect([result.status, result.stderr]).toEqual([status, '']);
    expect(JSON.parse(result.stdout)).toMatchObject({
      schemaVersion: 1,
      outcome,
      findings: codes.map((code) => ({ code })),
    });
  });

  it('is 2 for wrong arguments, and 0 for help', () => {
    expect(run({}, 'check', 'SPEC.md')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("missing required argument 'junit'"),
    });
    expect(run({}, '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('Exit codes') });
  });
});

it('prints what the manual shows', () => {
  const page = 'docs/specs.md';
  const files = {
    'refunds/SPEC.md': samplesOf(page).get('spec'),
    'refunds/src/refund.ts': '',
    'junit.xml': report('name="AC-1: caps a refund">', 'name="AC-2: refuses a second refund"><skipped/>'),
  };
  expectSample(page, 'list', run(files, 'list', 'refunds/SPEC.md').stdout);
  expectSample(page, 'check', run(files, 'check', 'refunds/SPEC.md', 'junit.xml').stdout);
});
