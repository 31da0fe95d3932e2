import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeProject } from './project.js';

// Each function cleans up after itself, so a mutant of it leaves something behind for the next one.
const leaky = {
  'src/leaks.js': `export function withGlobal(run) {
      globalThis.depth = (globalThis.depth ?? 0) + 1;
      try { return run(); } finally { delete globalThis.depth; }
    }
    export function withEnv(run) {
      process.env.LEAKED = (process.env.LEAKED ?? '') + 'x';
      try { return run(); } finally { delete process.env.LEAKED; }
    }
    export function withRandom(run) {
      const { random } = Math;
      Math.random = () => 7;
      try { return run(); } finally { Math.random = random; }
    }
    export function withTicks(tick) {
      const timer = setInterval(tick, 1);
      return () => { clearInterval(timer); };
    }`,
  'src/leaks.test.js': `import { withEnv, withGlobal, withRandom, withTicks } from './leaks.js';
    it('AC-1 a global', () => { expect(withGlobal(() => globalThis.depth)).toBe(1); });
    it('AC-2 the environment', () => { expect(withEnv(() => process.env.LEAKED)).toBe('x'); });
    it('AC-3 a built-in', () => { expect(Math.random() < 1).toBe(true); expect(withRandom(() => Math.random())).toBe(7); });
    it('AC-4 a timer', async () => {
      await new Promise((resolve) => setTimeout(resolve, 5));
      expect(globalThis.ticked).toBe(undefined);
      expect(withTicks(() => { globalThis.ticked = true; })).not.toThrow();
    });`,
  '../node_modules/registry/package.json': '{ "name": "registry" }',
  '../node_modules/registry/index.js': 'exports.names = new Set();',
  'src/join.js': `import registry from 'registry';
    export function join(name) { registry.names.add(name); }
    export function leave(name) { registry.names.delete(name + ''); }`,
  'src/join.test.js': `import registry from 'registry';
    import { join, leave } from './join.js';
    it('AC-5 state in a package', () => {
      vi.useFakeTimers();
      join('a');
      join('b');
      leave('b');
      expect([...registry.names]).toEqual(['a']);
    });`,
};

describe.each(['vitest', 'jest'])('warm workers under %s', (runner) => {
  it('let no mutant poison the next', async ({ onTestFinished }) => {
    const project = makeProject(runner, leaky);
    onTestFinished(project.remove);
    const traced = await project.trace();
    const warm = await project.check({ traced, concurrency: 1 });
    const stock = await project.check({ traced, engine: 'stock' });
    const survivors = warm.report.mutants.filter(({ status }) => status === 'survived');
    expect(survivors.map(({ start }) => start.line)).toEqual([3, 7, 12, 16, 16]);
    expect(warm.report).toEqual(stock.report);
  });

  it('let no open socket or running timer kill a later mutant', async ({ onTestFinished }) => {
    const project = makeProject(runner, {
      'src/serve.js': `export function stop(server) { server.close(); }
        export function halt(timer) { clearInterval(timer); }
        export const unchecked = (n) => n + 1;`,
      'src/serve.test.js': `import { once } from 'node:events';
        import { createServer } from 'node:net';
        import { halt, stop, unchecked } from './serve.js';
        it('AC-1 serves', async () => {
          const server = createServer().listen(Number(process.env.PORT), '127.0.0.1');
          await once(server, 'listening');
          stop(server);
          halt(setInterval(() => expect('a tick').toBe('never'), 150).unref());
          if (unchecked(1) !== 2) await new Promise((resolve) => setTimeout(resolve, 300));
          expect(server).toBeDefined();
        });`,
    });
    onTestFinished(project.remove);
    const free = createServer().listen(0, '127.0.0.1');
    await once(free, 'listening');
    project.facts.test.env.PORT = String(free.address().port);
    await once(free.close(), 'close');
    const traced = await project.trace();
    for (const engine of ['auto', 'stock']) {
      const { report } = await project.check({ traced, engine, concurrency: 1 });
      expect(
        report.mutants.map(({ status }) => status),
        engine,
      ).toEqual(Array(6).fill('survived'));
    }
  });

  it.for([
    ['the test', `writeFileSync('lock', '', { flag: 'wx' })`, `rmSync('lock')`],
    ['a process', `expect(spawnSync('mkdir', ['lock']).status).toBe(0)`, `spawnSync('rmdir', ['lock'])`],
  ])(
    'count no kill that a file left by %s under an earlier mutant explains',
    async ([, lock, unlock], { onTestFinished }) => {
      const project = makeProject(runner, {
        'src/lock.js': `export const double = (n) => n * 2 + n * 0 * 1;
        export function release(remove) { remove(); }
        export const unchecked = (n) => n + 1;`,
        'src/lock.test.js': `import { spawnSync } from 'node:child_process';
        import { rmSync, writeFileSync } from 'node:fs';
        import { double, release, unchecked } from './lock.js';
        it('AC-1 locks', () => {
          ${lock};
          release(() => ${unlock});
          unchecked(1);
          expect(double(2)).toBe(4);
        });`,
      });
      onTestFinished(project.remove);
      expect((await project.check({ concurrency: 1 })).verdicts).toEqual({ 'AC-1': 'inconclusive' });
    },
  );

  it('count no kill that a lock left in a service explains', async ({ onTestFinished }) => {
    let held = false;
    const service = createHttpServer(({ url }, response) => {
      response.end(held ? 'busy' : 'free');
      held = url === '/lock';
    }).listen(0, '127.0.0.1');
    await once(service, 'listening');
    const project = makeProject(runner, {
      'src/lock.js': `export const double = (n) => n * 2 + n * 0 * 1;
        export function release(remove) { return remove(); }
        export const unchecked = (n) => n + 1;`,
      'src/lock.test.js': `import { double, release, unchecked } from './lock.js';
        const call = async (path) => (await fetch(process.env.SERVICE + path)).text();
        it('AC-1 locks', async () => {
          expect(await call('/lock')).toBe('free');
          await release(() => call('/unlock'));
          unchecked(1);
          expect(double(2)).toBe(4);
        });`,
    });
    onTestFinished(() => (service.close(), project.remove()));
    project.facts.test.env.SERVICE = `http://127.0.0.1:${service.address().port}`;
    expect((await project.check({ concurrency: 1 })).verdicts).toEqual({ 'AC-1': 'inconclusive' });
  });

  it('undo a global set-up', async ({ onTestFinished }) => {
    const note = (word) => `require('node:fs').appendFileSync(process.env.LOG, '${word} ');`;
    const project = makeProject(runner, {
      'vitest.config.mjs': `export default { test: { globals: true, globalSetup: 'both.cjs' } };`,
      'both.cjs': `module.exports = () => { ${note('up')} return () => { ${note('down')} }; };`,
      'jest.config.js': `module.exports = { transform: {}, globalSetup: './up.cjs', globalTeardown: './down.cjs' };`,
      'up.cjs': `module.exports = () => { ${note('up')} };`,
      'down.cjs': `module.exports = () => { ${note('down')} };`,
      'src/add.js': `export const add = (a, b) => a + b;`,
      'src/add.test.js': `import { add } from './add.js';\nit('AC-1', () => { expect(add(1, 2)).toBe(3); });`,
    });
    onTestFinished(project.remove);
    const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, '.git'));
    expect((await project.check({ concurrency: 1 })).verdicts).toEqual({ 'AC-1': 'killed' });
    expect(readFileSync(log, 'utf8')).toBe('up down up down ');
  });

  it('run many mutants in one process', async ({ onTestFinished }) => {
    const project = makeProject(runner, {
      'src/grade.js': `export function grade(n) { return n > 8 ? 'a' : n > 4 ? 'b' : 'c'; }`,
      'src/grade.test.js': `import { appendFileSync } from 'node:fs';
        import { grade } from './grade.js';
        it('AC-1 grades', () => {
          if (process.env.PIDS) appendFileSync(process.env.PIDS, process.pid + '\\n');
          expect([9, 8, 5, 4].map(grade)).toEqual(['a', 'b', 'b', 'c']);
        });`,
    });
    onTestFinished(project.remove);
    const traced = await project.trace();
    const log = (project.facts.test.env.PIDS = join(project.facts.workspaceRoot, 'pids'));
    await project.check({ traced, concurrency: 1 });
    const pids = readFileSync(log, 'utf8').trim().split('\n');
    expect(pids.length).toBeGreaterThan(12);
    expect(new Set(pids).size).toBe(1);
  });

  it('wait for a test that a mutant makes slow', async ({ onTestFinished }) => {
    const project = makeProject(runner, {
      'src/retry.js': `export function delay(urgent) { return urgent ? 1 : 900; }`,
      'src/retry.test.js': `import { delay } from './retry.js';
        it('AC-1 waits', async () => {
          const ms = delay(true) ?? 900;
          await new Promise((resolve) => setTimeout(resolve, ms));
          expect(ms).toBe(1);
        });`,
    });
    onTestFinished(project.remove);
    expect((await project.check()).criteria['AC-1'].cells).toMatchObject({ asserted: 1, timedOut: 0 });
  });
});
