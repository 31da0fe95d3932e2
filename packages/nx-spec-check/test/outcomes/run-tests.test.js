import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
// The runners load the reporters by path, so this needs the built package.
import { runTests } from '../../dist/runners/outcomes/run-tests.js';

function project(runner, files, setup = {}) {
  const workspaceRoot = mkdtempSync(join(tmpdir(), 'outcomes '));
  onTestFinished(() => rmSync(workspaceRoot, { recursive: true }));
  symlinkSync(join(import.meta.dirname, '../../../../node_modules'), join(workspaceRoot, 'node_modules'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(workspaceRoot, 'lib', path)), { recursive: true });
    writeFileSync(join(workspaceRoot, 'lib', path), text);
  }
  const test = { runner, cwd: 'lib', env: {}, ...setup };
  return { workspaceRoot, name: 'lib', root: 'lib', test, dependencyRoots: [], projectRoots: ['lib'] };
}

describe.each([
  {
    runner: 'vitest',
    fails: 'fails',
    configFile: 'vitest.config.mjs',
    config: 'export default { test: { globals: true, bail: 1, sequence: { shuffle: true } } };',
  },
  {
    runner: 'jest',
    fails: 'failing',
    configFile: 'jest.config.js',
    config: 'module.exports = { bail: 1, randomize: true, transform: {} };',
  },
])('running $runner', { timeout: 60_000 }, ({ runner, fails, configFile, config }) => {
  it('tells what became of each test, in source order, and what failed outside them', async () => {
    const lib = project(
      runner,
      {
        [configFile]: config,
        'helper.cjs': 'module.exports = (it, title) => {\n\n\n  it(title, () => {});\n};',
        'a.test.js': [
          "describe('outer', () => {",
          "  it('env', () => expect(process.env.COLOUR).toBe('red'));",
          "  it.skip('skip', () => {});",
          "  it.todo('todo');",
          '});',
          `it.${fails}('expected', () => expect(1).toBe(2));`,
          "it.each([1, 2])('row %i', (row) => expect(row).toBe(1));",
          "it('new snapshot', () => expect(1).toMatchSnapshot());",
          "require('./helper.cjs')(it, 'helped');",
        ].join('\n'),
        'b.test.js': "require('./absent.js');",
        'c.test.js': "afterAll(() => { throw new Error('teardown'); });\nit('fine', () => {});",
      },
      { env: { COLOUR: 'red' } },
    );
    const { tests, faults } = await runTests(lib);

    expect(tests.map((t) => `${t.file}:${t.line} ${t.index} ${t.titles.join('/')} ${t.status}`)).toEqual([
      'lib/a.test.js:2 0 outer/env passed',
      'lib/a.test.js:3 1 outer/skip skipped',
      'lib/a.test.js:4 2 outer/todo todo',
      'lib/a.test.js:6 3 expected expected-failure',
      'lib/a.test.js:7 4 row 1 passed',
      'lib/a.test.js:7 5 row 2 failed',
      'lib/a.test.js:8 6 new snapshot failed',
      'lib/a.test.js:9 7 helped passed',
      'lib/c.test.js:2 0 fine passed',
    ]);
    expect(faults).toEqual([
      { kind: 'load-failed', file: 'lib/b.test.js', message: expect.stringContaining('absent.js') },
      { kind: 'run-failed', file: 'lib/c.test.js', message: expect.stringContaining('teardown') },
    ]);
    expect(JSON.stringify(faults)).not.toContain(lib.workspaceRoot);
    expect(readdirSync(join(lib.workspaceRoot, 'lib'))).not.toContain('__snapshots__');
  });

  it('keeps the values of the environment out of a fault', async () => {
    const files = { [configFile]: config, 'a.test.js': 'throw new Error(`bad ${process.env.TOKEN}`);' };
    const { faults } = await runTests(project(runner, files, { env: { TOKEN: 'a-long-secret' } }));
    expect(faults.map(({ message }) => message)).toEqual([expect.stringContaining('bad $TOKEN')]);
  });

  it('gives up on a test that never yields', async () => {
    const lib = project(runner, { [configFile]: config, 'a.test.js': "it('spins', () => { for (;;); });" });
    await expect(runTests(lib, 1)).rejects.toMatchObject({ code: 'tests-hung' });
  });

  it('names the cause when the runner cannot start', async () => {
    await expect(
      runTests(project(runner, { [configFile]: "throw new Error('no config');" })),
    ).rejects.toMatchObject({
      code: 'runner-failed',
      message: expect.stringContaining('no config'),
    });
  });
});
