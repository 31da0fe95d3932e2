import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeProject } from './project.js';

/** Runs a test of `add` that ends with this code. Gives its verdict, and how many processes and realms it ran in. */
async function run(runner, { code, top = '', files, env: given }) {
  const project = makeProject(runner, {
    'stryker.config.json': '{ "mutate": ["src/add.js"] }',
    'src/add.js': 'export const add = (a, b) => a + b;',
    'src/add.test.js': `${top}
      import { appendFileSync } from 'node:fs';
      import { add } from './add.js';
      it('AC-1', async () => {
        const unswept = Object.getPrototypeOf([].values());
        appendFileSync(process.env.LOG, JSON.stringify([process.pid, (unswept.realm ??= Math.random())]) + '\\n');
        ${code}
        expect(add(1, 2)).toBe(3);
      });`,
    ...files,
  });
  try {
    const env = Object.assign(project.facts.test.env, given);
    env.LOG = join(project.facts.workspaceRoot, 'traced');
    const traced = await project.trace();
    env.LOG = join(project.facts.workspaceRoot, 'mutated');
    const { verdicts } = await project.check({ traced, concurrency: 1 });
    const jobs = readFileSync(env.LOG, 'utf8').trim().split('\n').map(JSON.parse);
    const distinct = (at) => new Set(jobs.map((job) => job[at])).size;
    return { verdict: verdicts['AC-1'], jobs: jobs.length, processes: distinct(0), realms: distinct(1) };
  } finally {
    project.remove();
  }
}

describe.for(['vitest', 'jest'])('under %s, the next job', (runner) => {
  const marks = (owners) => `for (const owner of [${owners.join()}]) {
    expect(Object.hasOwn(owner, 'left')).toBe(false);
    owner.left = true;
  }`;

  it('finds nothing that the last one put on a built-in', async () => {
    const top = `import crypt from 'node:crypto'; import http from 'node:http'; import os from 'node:os';`;
    const owners = [
      ...['Intl.DateTimeFormat.prototype', 'BigInt.prototype', 'Object.getPrototypeOf(Int8Array)', 'Symbol'],
      ...['URL', 'Response.prototype', 'Buffer', 'crypto', 'performance'],
      ...['crypt', 'http', 'http.Server.prototype', 'os'],
      ...['process.argv', 'process.stdout', 'process.stdin'],
    ];
    expect(await run(runner, { top, code: marks(owners) })).toMatchObject({
      verdict: 'killed',
      processes: 1,
    });
  });

  it('runs in the same process after a test defined a missing property, or closed a server', async () => {
    const top = `import { createServer } from 'node:http';`;
    const code = `for (const owner of [globalThis, URL.prototype, process.stdout]) {
        expect('left' in owner).toBe(false);
        Object.defineProperty(owner, 'left', { value: {} });
        expect('spied' in owner).toBe(false);
        for (const value of [1, () => {}]) Object.defineProperty(owner, 'spied', { value, writable: true });
        vi.spyOn(owner, 'spied');
      }
      const server = createServer((_, response) => response.end());
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      server.close();`;
    expect(await run(runner, { top, code })).toMatchObject({ verdict: 'killed', processes: 1, realms: 1 });
  });

  it('meets no timer that the last one started as its server closed', async () => {
    const top = `import { createServer } from 'node:net'; import timers from 'node:timers';`;
    const code = `const unseen = Object.getPrototypeOf(new Set().values());
      await new Promise((resolve) => setTimeout(resolve, 40));
      expect(unseen.late).toBe(undefined);
      const server = createServer();
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      require('node:net').connect(server.address().port, '127.0.0.1').end().on('close', () => {
        server.close();
        timers.setTimeout(() => (unseen.late = true), 40).unref();
      });`;
    const { verdict, jobs, processes } = await run(runner, { top, code });
    expect(verdict).toBe('killed');
    // On a busy machine a connection can be too slow to close, which rightly ends a worker.
    expect(processes).toBeLessThan(jobs / 2);
  });

  it('finds a property as fixed as the code defined it', async ({ onTestFinished }) => {
    const project = makeProject(runner, {
      'src/once.js': `export function install() {
          if (!('left' in globalThis)) Object.defineProperty(globalThis, 'left', { value: [] });
        }`,
      'src/once.test.js': `import { install } from './once.js';
        it('AC-1', () => { install(); expect(install).not.toThrow(); expect(globalThis.left).toEqual([]); });`,
    });
    onTestFinished(project.remove);
    const { report } = await project.check({ concurrency: 1 });
    expect(new Set(report.mutants.map(({ status }) => status))).toEqual(new Set(['killed']));
  });

  it('gets a new process if a test needs a property that cannot be removed', async () => {
    const code = `Object.defineProperty(globalThis, 'left', { value: 1 });
      expect(Reflect.deleteProperty(globalThis, 'left')).toBe(false);`;
    expect(await run(runner, { code })).toMatchObject({ verdict: 'killed' });
  });

  it.for([
    ['is restored', 'Intl.DateTimeFormat.prototype'],
    ['no sweep reaches', 'Object.getPrototypeOf(new Set().values())'],
  ])(
    'gets no kill from what a failed test left on an object that %s',
    async ([, owner], { onTestFinished }) => {
      const project = makeProject(runner, {
        'src/lib.js': `export const add = (a, b) => a + b;
        export const sub = (a, b) => a - b;
        export const mul = (a, b) => a * b;
        export const unchecked = (n) => n + 1;`,
        'src/lib.test.js': `import { add, mul, sub, unchecked } from './lib.js';
        const owner = ${owner};
        it('AC-1', () => {
          unchecked(1);
          expect(owner.left).toBe(undefined);
          owner.left = true;
          expect([add(1, 2), sub(3, 1), mul(2, 3)]).toEqual([3, 2, 6]);
          delete owner.left;
        });`,
      });
      onTestFinished(project.remove);
      const { report } = await project.check({ concurrency: 1 });
      expect(report.mutants.map(({ status }) => status)).toEqual([
        ...Array(6).fill('killed'),
        ...Array(2).fill('survived'),
      ]);
    },
  );
});

describe('under jest, the sandbox', () => {
  // A job that found any of this from the one before would fail, and the file would get a new process for each.
  it('serves job after job, and shows none what the last one left', async () => {
    const code = `
      expect([globalThis.left, globalThis[Symbol.for('left')], [].left, WeakMap.left]).toEqual(Array(4).fill(undefined));
      globalThis.left = globalThis[Symbol.for('left')] = Array.prototype.left = WeakMap.left = 1;
      expect([typeof URL, typeof structuredClone]).toEqual(['function', 'function']);
      globalThis.URL = undefined;
      delete globalThis.structuredClone;
      expect([process.env.LEFT, process.argv.includes('left'), process.listenerCount('left')]).toEqual([undefined, false, 0]);
      process.env.LEFT = '1';
      process.argv.push('left');
      process.on('left', () => {});
      expect([settings.list.push(1), setUp.push(1)]).toEqual([1, 1]);

      expect([expect(1).toBeLeft, expect.toBeLeft, expect.not.toBeLeft]).toEqual(Array(3).fill(undefined));
      expect.extend({ toBeLeft: () => ({ pass: true }) });
      expect('left').not.toEqual('right');
      expect.addEqualityTesters([(a) => a === 'left' || undefined]);
      expect(expect.getState().left).toBe(undefined);
      expect.setState({ left: 1 });
      expect('left').toMatchInlineSnapshot('"left"');
      expect.addSnapshotSerializer({ test: () => true, serialize: () => 'changed' });

      const mock = jest.fn();
      mock();
      expect([mock.mock.invocationCallOrder, require('./helper.js').real]).toEqual([[1], true]);
      jest.doMock('./helper.js', () => ({}));
      expect([jest.isMockFunction(Math.random), 'clock' in setTimeout]).toEqual([false, false]);
      jest.spyOn(Math, 'random');
      await new Promise((resolve) => setTimeout(resolve, 20));
      require('node:timers').setTimeout(() => (globalThis.late = true), 15).unref();
      expect(globalThis.late).toBe(undefined);
      jest.useFakeTimers();`;
    const files = {
      'jest.config.js': `module.exports = { transform: {}, globals: { settings: { list: [] } }, setupFiles: ['./set-up.js'] };`,
      'set-up.js': 'globalThis.setUp ??= [];',
      'src/helper.js': 'export const real = true;',
    };
    expect(await run('jest', { code, files })).toMatchObject({ verdict: 'killed', processes: 1, realms: 1 });
  });

  it('loads a file as the test has just written it', async ({ onTestFinished }) => {
    const project = makeProject('jest', {
      'src/add.js': 'export const add = (a, b) => a + b;',
      'src/add.test.js': `import { writeFileSync } from 'node:fs';
        import { add } from './add.js';
        it('AC-1', () => {
          writeFileSync(__dirname + '/sum.json', JSON.stringify({ sum: add(1, 2) }));
          expect(require('./sum.json')).toEqual({ sum: 3 });
        });`,
    });
    onTestFinished(project.remove);
    const { report } = await project.check({ concurrency: 1 });
    expect(report.mutants.map(({ status }) => status)).toEqual(['killed', 'killed']);
  });

  it('holds no failed snapshot against a later mutant', async ({ onTestFinished }) => {
    const project = makeProject('jest', {
      'src/two.js': `export const checked = (n) => (n > 1 ? n * 2 : 0);\nexport const unchecked = (n) => n + 1;`,
      'src/two.test.js': `import { checked, unchecked } from './two.js';
        it('AC-1', () => { unchecked(1); expect(checked(2)).toMatchInlineSnapshot('4'); });`,
    });
    onTestFinished(project.remove);
    const { report } = await project.check({ concurrency: 1 });
    const statuses = (line) =>
      report.mutants.flatMap(({ start, status }) => (start.line === line ? status : []));
    expect(statuses(1).filter((status) => status === 'killed').length).toBeGreaterThan(2);
    expect(statuses(2)).toEqual(['survived', 'survived']);
  });

  it.for([
    ['a built-in is frozen', { code: 'expect(Object.isFrozen(JSON)).toBe(false); Object.freeze(JSON);' }],
    [
      'a global cannot be removed',
      { code: `Object.defineProperty(globalThis, 'left', { value: {}, configurable: false });` },
    ],
    ['a docblock names the environment', { code: '', top: '/** @jest-environment node */' }],
  ])('is made anew for each job where %s', async ([, test]) => {
    const { jobs, ...rest } = await run('jest', test);
    expect(rest).toEqual({ verdict: 'killed', processes: 1, realms: jobs });
  });

  it('loads what a module imports dynamically anew for each job', async () => {
    const code = `expect((await require('./load.js').load()).uses.push(1)).toBe(1);`;
    const files = {
      'src/load.js': `export const load = () => import('./state.mjs');`,
      'src/state.mjs': 'export const uses = [];',
    };
    const env = { NODE_OPTIONS: '--experimental-vm-modules' };
    expect(await run('jest', { code, files, env })).toMatchObject({ verdict: 'killed', processes: 1 });
  });
});

describe('under vitest, the worker', () => {
  const patcher = {
    '../node_modules/patcher/package.json': '{ "name": "patcher" }',
    '../node_modules/patcher/index.js': `const os = require('os');
      const real = os.hostname;
      let active = false;
      exports.on = () => {
        if (!active && os.hostname !== real) throw new Error('Patched already');
        [active, os.hostname] = [true, () => 'patched'];
      };
      exports.off = () => ([active, os.hostname] = [false, real]);
      exports.on();`,
  };

  it('keeps the patch of a package that a test requires', async () => {
    const code = `require('patcher'); expect(require('os').hostname()).toBe('patched');`;
    const { verdict, jobs, processes } = await run('vitest', { code, files: patcher });
    expect(verdict).toBe('killed');
    expect(processes).toBeLessThan(jobs / 2);
  });

  it('is replaced once a package has taken back its patch', async () => {
    const top = `import patcher from 'patcher';`;
    const code = `patcher.on(); patcher.off();`;
    const { verdict, jobs, processes } = await run('vitest', { top, code, files: patcher });
    expect({ verdict, processes }).toEqual({ verdict: 'killed', processes: jobs });
  });

  it('counts a package that is required while another is being imported', async ({ onTestFinished }) => {
    const project = makeProject('vitest', {
      '../node_modules/preact/package.json': '{ "name": "preact", "type": "module", "main": "index.js" }',
      '../node_modules/preact/index.js': 'await new Promise((resolve) => (globalThis.release = resolve));',
      '../node_modules/registry/package.json': '{ "name": "registry" }',
      '../node_modules/registry/index.js': 'exports.names = new Set();',
      'src/join.js': `export function join(names) { names.add('a'); }`,
      'src/join.test.js': `import { join } from './join.js';
        it('AC-1', async () => {
          const importing = import('preact');
          await vi.waitUntil(() => globalThis.release, { interval: 1 });
          const { names } = require('registry');
          globalThis.release();
          await importing;
          join(names);
          expect(names.has('a')).toBe(true);
        });`,
    });
    onTestFinished(project.remove);
    const { report } = await project.check({ concurrency: 1 });
    expect(report.mutants.map(({ status }) => status)).toEqual(['killed', 'killed']);
  });

  it('lets a test require a mock that no file holds', async () => {
    const top = `import Module from 'node:module';`;
    const code = `const load = Module._load;
      Module._load = (id, ...rest) => (id === 'virtual' ? 'mock' : load(id, ...rest));
      try {
        expect(require('virtual')).toBe('mock');
      } finally {
        Module._load = load;
      }`;
    expect(await run('vitest', { top, code })).toMatchObject({ verdict: 'killed', processes: 1 });
  });

  it('stays warm under happy-dom', async () => {
    const top = '// @vitest-' + 'environment happy-dom';
    const code = `expect(document.body.innerHTML).toBe(''); document.body.innerHTML = '<p>';`;
    expect(await run('vitest', { top, code })).toMatchObject({ verdict: 'killed', processes: 1 });
  });

  it("restores a DOM's classes", async () => {
    const code = `expect(HTMLMediaElement.prototype.play.left).toBe(undefined);
      HTMLMediaElement.prototype.play = { left: true };`;
    const top = '// @vitest-' + 'environment jsdom';
    expect(await run('vitest', { top, code })).toMatchObject({ verdict: 'killed', processes: 1 });
  });

  it('gives errors their stacks while tests are declared', async () => {
    const top = `it('comes first', () => {}); const { stack } = new Error();`;
    const code = `expect([stack, new Error().stack]).toEqual(Array(2).fill(expect.stringContaining('add.test.js')));`;
    expect(await run('vitest', { top, code })).toMatchObject({ verdict: 'killed', processes: 1 });
  });
});
