import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { readJunit } from '../../src/checks/read-junit.js';
import { readSpecs } from '../../src/checks/read-specs.js';
import { traceRun } from '../../src/checks/trace-run.js';
import { specText, test } from './cite.js';
import { folderWith } from './folder.js';

const spec = specText('AC-1');

describe('reading specs', () => {
  const files = Object.fromEntries(
    [
      'lib/SPEC.md',
      'lib/docs/rules.md',
      'lib/nested/SPEC.md',
      'lib/node_modules/a/SPEC.md',
      'dist/lib/SPEC.md',
      '.kiro/specs/seats/requirements.md',
      '.kiro/specs/seats/design.md',
      'openspec/changes/archive/a/specs/b/spec.md',
    ].map((path) => [path, spec]),
  );
  const read = async (request) => {
    const workspaceRoot = folderWith({ ...files, 'lib/docs/notes.md': '# Notes' });
    const { features, findings } = await readSpecs({
      workspaceRoot,
      projectRoot: 'lib',
      excludeRoots: ['lib', 'lib/nested'],
      ...request,
    });
    return [...features.map(({ spec }) => spec), ...findings.map(({ code }) => code)];
  };

  it.each([
    [{}, ['lib/SPEC.md']],
    [{ projectRoot: '.' }, ['.kiro/specs/seats/requirements.md']],
    [{ found: [] }, []],
    [{ found: ['lib/SPEC.md'], specs: ['docs/*.md'] }, ['lib/SPEC.md', 'lib/docs/rules.md']],
    [{ specs: ['lib/docs'] }, ['lib/docs/rules.md']],
    [{ specs: ['**/*.md', '!nested/**', '!SPEC.md'] }, ['lib/docs/rules.md']],
    [{ specs: ['.kiro/specs/**/*.md'] }, ['.kiro/specs/seats/requirements.md']],
    [{ specs: ['docs/notes.md'] }, ['lib/docs/notes.md', 'no-criteria']],
    [{ specs: ['docs/gone.md', 'docs/n*.md'] }, ['missing-spec', 'missing-spec']],
  ])('%j', async (request, expected) => expect(await read(request)).toEqual(expected));

  it('finds the entries of a Files section on disk', async () => {
    const workspaceRoot = folderWith({
      'lib/SPEC.md': `${spec}## Files\n- hold.ts\n- \`app/src/*.ts\``,
      'lib/src/hold.ts': '',
      'app/src/a.ts': '',
    });
    expect((await readSpecs({ workspaceRoot, projectRoot: 'lib' })).features[0].files).toEqual([
      'lib/**/hold.ts',
      'app/src/*.ts',
    ]);
  });

  it('stops an idPattern that would never end, in a spec and in a title', async () => {
    const idPattern = '(a+)+-\\d';
    const read = (text) =>
      readSpecs({ workspaceRoot: folderWith({ 'SPEC.md': text }), projectRoot: '.', idPattern });
    const stopped = { code: 'bad-id-pattern', message: expect.stringContaining('takes too long') };
    await expect(read('a'.repeat(60))).rejects.toMatchObject(stopped);
    const run = { tests: [test('a'.repeat(60), { file: undefined })], faults: [] };
    await expect(
      traceRun({ workspaceRoot: '.', specs: await read('- a-1: holds'), run }),
    ).rejects.toMatchObject(stopped);
  });
});

describe('reading reports', () => {
  const report = (file) => `<testsuite><testcase name="AC-1" classname="" file="${file}"/></testsuite>`;

  it('reads each report of several globs once, and finds the test files in the workspace', async () => {
    const workspaceRoot = folderWith({
      'lib/src/a.test.js': '',
      'lib/out/1.xml': report('src/a.test.js'),
      'lib/out/2.xml': report('C:\\ci\\shop\\lib\\src\\a.test.js'),
      'results/3.xml': report('/home/ci/elsewhere/b.test.js'),
    });
    const { tests, faults } = await readJunit({
      workspaceRoot,
      projectRoot: 'lib',
      patterns: ['out/*.xml', 'lib/out/1.xml', 'results'],
    });
    expect([tests.map(({ file }) => file), faults]).toEqual([
      ['lib/src/a.test.js', 'lib/src/a.test.js', 'b.test.js'],
      [],
    ]);
  });

  it('refuses a report that is missing or too large, and takes none from another project', async () => {
    const workspaceRoot = folderWith({ 'lib/large.xml': '', 'app/junit.xml': report('a.test.js') });
    truncateSync(join(workspaceRoot, 'lib/large.xml'), 201 * 1024 * 1024);
    expect(
      await readJunit({ workspaceRoot, projectRoot: 'lib', patterns: ['**/junit.xml', 'large.xml'] }),
    ).toMatchObject({
      tests: [],
      faults: [
        { kind: 'bad-report', message: 'No JUnit report was found at **/junit.xml.' },
        { kind: 'bad-report', file: 'lib/large.xml', message: expect.stringContaining('200 MB') },
      ],
    });
  });
});

it('keeps the environment out of what a JUnit report says went wrong', async ({ onTestFinished }) => {
  vi.stubEnv('DATABASE_URL', 'postgres://shop:hunter2@db');
  onTestFinished(() => vi.unstubAllEnvs());
  const workspaceRoot = folderWith({
    'junit.xml': `<testsuite name="a" tests="1" failures="1"><testcase name="a.test.js" classname="a.test.js"><failure message="No way to postgres://shop:hunter2@db"/></testcase></testsuite>`,
  });
  const { faults } = await readJunit({ workspaceRoot, projectRoot: '.', patterns: ['junit.xml'] });
  expect(faults.map(({ message }) => message).join()).toContain('No way to $DATABASE_URL');
});
