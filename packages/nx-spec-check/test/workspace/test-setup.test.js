import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { projectFacts } from '../../src/workspace/project-facts.js';
import { parseTestCommand } from '../../src/workspace/test-command.js';
import { testSetupOf } from '../../src/workspace/test-setup.js';

const command = (text, options) => ({ executor: 'nx:run-commands', options: { command: text, ...options } });
const setupOf = (targets) => testSetupOf({ root: 'libs/a', targets });

describe('a test command', () => {
  it.each([
    ['vitest', { runner: 'vitest' }],
    ['npx vitest run --coverage --reporter junit --outputFile=x.xml', { runner: 'vitest' }],
    ['pnpm exec vitest watch --project unit -u', { runner: 'vitest', args: ['--project', 'unit'] }],
    ['jest --bail 1 --ci -w 2 --changedSince main', { runner: 'jest', args: ['-w', '2'] }],
    [
      'tsc -b && jest -c "my unit.config.js" && echo done',
      { runner: 'jest', configFile: 'my unit.config.js' },
    ],
    ['export TZ=UTC && jest', { runner: 'jest', env: { TZ: 'UTC' } }],
    ['vitest run -t "a > b" > log.txt 2>&1', { runner: 'vitest', args: ['-t', 'a > b'] }],
    ['vitest run && vitest run -c int.ts', { runner: 'vitest', runsAgain: true }],
    ['cd web && vitest --config=unit.ts', { runner: 'vitest', cwd: 'web', configFile: 'web/unit.ts' }],
    ["cross-env TZ=UTC A='b c' jest", { runner: 'jest', env: { TZ: 'UTC', A: 'b c' } }],
    [
      'node --experimental-vm-modules node_modules/jest/bin/jest.js',
      { runner: 'jest', env: { NODE_OPTIONS: '--experimental-vm-modules' } },
    ],
  ])('is read from %s', (text, expected) => {
    expect(parseTestCommand(text)).toEqual({ cwd: '.', args: [], env: {}, ...expected });
  });

  it.each([
    'mocha',
    'echo jest',
    'cd vitest && node --test',
    'eslint jest.config.js',
    'rimraf .cache/jest',
    'RUNNER=bin/jest ava',
    '',
  ])('is not found in "%s"', (text) => expect(parseTestCommand(text)).toBeUndefined());
});

describe("a project's test target", () => {
  it('gives its folder and environment', () => {
    const test = command('jest -c unit.js', { cwd: 'libs/a', env: { TZ: 'UTC' }, args: ['--runInBand'] });
    expect(setupOf({ test })).toEqual({
      runner: 'jest',
      cwd: 'libs/a',
      configFile: 'libs/a/unit.js',
      args: ['--runInBand'],
      env: { TZ: 'UTC' },
    });
  });

  it('may be a script or an executor', () => {
    const script = { executor: 'nx:run-script', metadata: { scriptContent: 'vitest run' } };
    const jest = { executor: '@nx/jest:jest', options: { jestConfig: 'libs/a/jest.config.ts' } };
    expect(setupOf({ test: script })).toMatchObject({ runner: 'vitest', cwd: 'libs/a' });
    expect(setupOf({ test: jest })).toMatchObject({
      runner: 'jest',
      cwd: '.',
      configFile: 'libs/a/jest.config.ts',
    });
    expect(setupOf({ test: { executor: '@nx/vitest:test' } })).toMatchObject({
      cwd: '.',
      args: ['--root=libs/a'],
    });
  });

  it('is "test" before any other, and never one that runs a single file', () => {
    const others = { 'test-ci--a.spec.ts': command('vitest run a.spec.ts'), e2e: command('jest -c e2e.js') };
    expect(setupOf({ ...others, 'vite:test': command('vitest') })).toMatchObject({
      runner: 'vitest',
      args: [],
    });
    expect(setupOf({ 'test:e': command('jest'), test: command('vitest') }).runner).toBe('vitest');
    expect(setupOf({ 'test-ci--a.spec.ts': others['test-ci--a.spec.ts'] })).toBeUndefined();
  });
});

it('finds indirect dependencies through a cycle, and the .env files of the test target', async () => {
  const root = mkdtempSync(join(tmpdir(), 'facts-'));
  onTestFinished(() => (rmSync(root, { recursive: true }), vi.unstubAllEnvs()));
  mkdirSync(join(root, 'a'));
  writeFileSync(join(root, '.env'), 'FROM_FILE=all\n');
  writeFileSync(join(root, '.env.test'), 'FROM_FILE=root\nFROM_SHELL=root\nNEW=root\n');
  writeFileSync(join(root, 'a/.env.test'), 'NEW=own\r\n');
  vi.stubEnv('FROM_FILE', 'all').stubEnv('FROM_SHELL', 'shell');
  const node = (name) => [name, { data: { root: name, targets: { test: command('vitest') } } }];
  const graph = {
    nodes: Object.fromEntries(['a', 'b', 'c', 'd'].map(node)),
    dependencies: { a: [{ target: 'b' }, { target: 'npm:x' }], b: [{ target: 'c' }], c: [{ target: 'a' }] },
  };
  const facts = await projectFacts(root, graph, 'a');
  expect(facts.dependencyRoots).toEqual(['b', 'c']);
  expect(facts.test.env).toEqual({ FROM_FILE: 'root', NEW: 'own' });
});
