import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runTests } from '../../dist/index.js';
import { findFrom, installedVersion } from '../../dist/runners/installed.js';
import { isAtLeast } from '../../dist/supported-versions.js';
import { makeProject, PACKAGES } from './project.js';

// A run on an older Jest has no Vitest among its packages. It loads this file, and picks none of its tests.
const version = findFrom(PACKAGES, 'vitest') ? installedVersion(PACKAGES, 'vitest') : '0.0.0';
const canRelay = isAtLeast(version, '4.1');
const TWO_CORES = `import os from 'node:os'; import { syncBuiltinESMExports } from 'node:module';
  os.availableParallelism = () => 2;
  syncBuiltinESMExports();`;

/** A test file that notes when its process began, and when the file itself began and ended. */
const noting = ({ top = '', body = '' } = {}) => `${top}
  import { appendFileSync } from 'node:fs';
  import { performance } from 'node:perf_hooks';
  const began = Date.now();
  it('notes', async () => {
    ${body}
    await new Promise((resolve) => setTimeout(resolve, 700));
    const { VITEST_POOL_ID: poolId, VITEST_WORKER_ID: workerId } = process.env;
    const note = { born: performance.timeOrigin, began, ended: Date.now(), pid: process.pid, poolId, workerId };
    appendFileSync(process.env.LOG, JSON.stringify(note) + '\\n');
  });`;

/** Runs these files in their order, on a machine that has two cores and so many other runs. */
async function inTurn(sources, { config = '', vite = '', others = {}, env = {}, neighbours = 0 } = {}) {
  const project = makeProject('vitest', {
    'vitest.config.mjs': `${TWO_CORES} export default { test: { globals: true, ${config} }, ${vite} };`,
    // Vitest takes the longest file first.
    ...Object.fromEntries(sources.map((source, at) => [`src/${at}.test.js`, source.padEnd(9000 - at)])),
    ...others,
  });
  onTestFinished(project.remove);
  const [LOG, TMPDIR] = ['log', 'temp'].map((name) => join(project.facts.workspaceRoot, name));
  mkdirSync(TMPDIR);
  for (let at = 0; at < neighbours; at++) mkdirSync(join(TMPDIR, `nx-spec-check-${process.pid}-${at}`));
  Object.assign(project.facts.test.env, { LOG, TMPDIR }, env);
  const { tests, faults } = await runTests(project.facts, 60);
  const notes = readFileSync(LOG, 'utf8').trim().split('\n').map(JSON.parse);
  const pairs = notes.slice(1).map((note, at) => [notes[at], note]);
  expect(pairs.filter(([before, after]) => after.began < before.ended)).toEqual([]);
  return {
    notes,
    faults,
    statuses: tests.map(({ status }) => status),
    early: pairs.map(([before, after]) => after.born < before.ended),
  };
}

describe('under vitest, test files that take turns', () => {
  it('each get a worker of their own, which starts while the file before runs', async () => {
    const { notes, early, statuses, faults } = await inTurn([noting(), noting(), noting()]);
    const distinct = (key) => [...new Set(notes.map((note) => note[key]))];
    expect([statuses, faults]).toEqual([['passed', 'passed', 'passed'], []]);
    expect(early).toEqual([canRelay, canRelay]);
    expect([distinct('pid').length, distinct('workerId').length, distinct('poolId')]).toEqual([3, 3, ['1']]);
  });

  it.runIf(canRelay)('find the port free that the file before has left open', async () => {
    const top = `import { once } from 'node:events'; import * as fs from 'node:fs'; import { createServer } from 'node:net';`;
    const body = `
      const file = process.env.LOG + '.port';
      const server = createServer().listen(fs.existsSync(file) ? Number(fs.readFileSync(file)) : 0, '127.0.0.1');
      await once(server, 'listening');
      fs.writeFileSync(file, String(server.address().port));
      process.on('SIGTERM', () => setTimeout(() => process.kill(process.pid, 'SIGKILL'), 300));`;
    const { statuses, early } = await inTurn([noting({ top, body }), noting({ top, body })]);
    expect([statuses, early]).toEqual([['passed', 'passed'], [true]]);
  });

  it('each get the environment that they name, with its options', async () => {
    const pragma = (text) => `// @vitest-${text}\n`;
    const dom = (url) => pragma('environment jsdom') + pragma(`environment-options {"url":"${url}"}`);
    const urls = [null, 'http://a.test/', 'http://a.test/', 'http://b.test/', null];
    const body = (url) => `expect(globalThis.location?.href ?? null).toBe(${JSON.stringify(url)});`;
    const { statuses, faults, early } = await inTurn(
      urls.map((url) => noting({ top: url ? dom(url) : '', body: body(url) })),
    );
    expect([statuses, faults]).toEqual([urls.map(() => 'passed'), []]);
    expect(early).toEqual([false, canRelay, false, false]);
  });

  it.runIf(canRelay)('go on after a file that ends its own worker', async () => {
    const dying = `it('dies', () => { process.kill(process.pid, 'SIGKILL'); });`;
    const { notes, faults } = await inTurn([noting(), dying, noting()]);
    expect(notes).toHaveLength(2);
    expect(faults).toEqual([
      { kind: 'run-failed', message: expect.stringContaining('Worker forks emitted') },
    ]);
  });

  it.runIf(canRelay && process.platform === 'linux')(
    'get a new worker if the waiting one has died',
    async () => {
      const top = `import * as fs from 'node:fs';`;
      const body = `
      const siblings = fs.readFileSync(\`/proc/\${process.ppid}/task/\${process.ppid}/children\`, 'utf8').trim().split(' ');
      const waiting = siblings.filter((pid) => pid != process.pid && fs.readFileSync(\`/proc/\${pid}/cmdline\`).includes('forks.js'));
      expect(waiting).toHaveLength(1);
      process.kill(Number(waiting[0]), 'SIGKILL');`;
      const { statuses, faults, early } = await inTurn([noting({ top, body }), noting()]);
      expect([statuses, faults, early]).toEqual([['passed', 'passed'], [], [false]]);
    },
  );

  it.runIf(canRelay)('load no second Vitest where the config has Vite load every module', async () => {
    const { statuses, early } = await inTurn([noting(), noting()], {
      config: 'server: { deps: { inline: true } }',
      vite: `resolve: { alias: { vite: '/absent.js' } }`,
    });
    expect([statuses, early]).toEqual([['passed', 'passed'], [true]]);
  });

  it.each(
    Object.entries({
      'other runs have the cores': { neighbours: 2 },
      'the config asks for the turns': { config: 'fileParallelism: false' },
      'a sequencer goes by their pool': {
        config: `sequence: { sequencer: class { sort = (files) => files.filter(({ pool }) => pool === 'forks'); } }`,
      },
      'they have a global set-up': {
        config: `globalSetup: './set-up.js'`,
        others: { 'set-up.js': 'export default () => {};' },
      },
      'Node may not require an ES module': { env: { NODE_OPTIONS: '--no-experimental-require-module' } },
      'their page has a script': {
        config: `environment: 'jsdom', environmentOptions: { jsdom: { html: '<script>0</script>' } }`,
      },
      'the environment is their own': {
        config: `environment: './environment.js'`,
        others: {
          'environment.js': `export default { name: 'own', ${isAtLeast(version, '4') ? 'viteEnvironment' : 'transformMode'}: 'ssr', setup: () => ({ teardown() {} }) };`,
        },
      },
      'a worker preloads a script': { config: `env: { NODE_OPTIONS: '--import=data:text/javascript,' }` },
    }),
  )('start no worker early where %s', async (_, options) => {
    const { statuses, early } = await inTurn([noting(), noting()], options);
    expect([statuses, early]).toEqual([['passed', 'passed'], [false]]);
  });
});
