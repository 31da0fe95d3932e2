import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { makeProject } from './project.js';

/**
 * A mutant of `leaking`, on line 2, fails the test before it resets a value behind one of Node's setters, where no sweep
 * looks. `reads` is how the test then trips over that value. No clean run kills a mutant of line 3.
 */
function leakyProject(runner, { reads = 'expect(limit).toBe(10);', source = '', tests = '', files } = {}) {
  const project = makeProject(runner, {
    'src/limit.js': `export const checked = (n) => (n > 1 ? n * 2 : 0);
      export const leaking = () => 3;
      export const unchecked = (n) => n + 1;
      export const last = ${source || '1'};`,
    'src/limit.test.js': `import { EventEmitter } from 'node:events';
      import { checked, last, leaking, unchecked } from './limit.js';
      it('AC-1 limits', () => {
        const limit = EventEmitter.defaultMaxListeners;
        unchecked(1);
        expect(checked(2)).toBe(4);
        ${reads}
        EventEmitter.defaultMaxListeners = 0;
        expect(leaking()).toBe(3);
        EventEmitter.defaultMaxListeners = limit;
      });
      ${tests}`,
    ...files,
  });
  onTestFinished(project.remove);
  return project;
}

async function statusesByLine(project, options) {
  const { report } = await project.check({ concurrency: 1, ...options });
  const lines = Map.groupBy(report.mutants, ({ start }) => start.line);
  return Object.fromEntries([...lines].map(([line, mutants]) => [line, mutants.map(({ status }) => status)]));
}

const CLEAN = { 2: ['killed'], 3: ['survived', 'survived'] };

describe('the kills of a worker that no sweep could clean are taken back', () => {
  // Stryker's Jest runner keeps its process too.
  it.for([
    ['vitest', 'auto'],
    ['jest', 'auto'],
    ['jest', 'stock'],
  ])('under %s, with engine %s', async ([runner, engine]) => {
    expect(await statusesByLine(leakyProject(runner), { engine })).toMatchObject(CLEAN);
  });

  it('where a later mutant ends the worker', async () => {
    const reads = `if (last() !== 1) require('node:net').createServer().listen(0, '127.0.0.1');
      expect(limit).toBe(10);`;
    expect(await statusesByLine(leakyProject('vitest', { reads, source: '() => 1' }))).toMatchObject(CLEAN);
  });

  it('where a later mutant hides what was left, and so are its survivors', async () => {
    const project = leakyProject('vitest', {
      reads: 'expect(last(limit)).toBe(true);',
      source: '(n) => n > 5',
    });
    // `() => undefined`, `true`, `false`, `n >= 5` and `n <= 5`, of which the spoilt worker would pass the last.
    const { 4: last, ...others } = await statusesByLine(project);
    expect(others).toMatchObject(CLEAN);
    expect(last.sort()).toEqual(['killed', 'killed', 'killed', 'survived', 'survived']);
  });

  it('where what was left makes a loop endless', async () => {
    const source = '(step) => { let n = 0; while (n < 20) n += step; return n; }';
    const project = leakyProject('vitest', { reads: 'expect(last(limit)).toBe(20);', source });
    expect(await statusesByLine(project)).toMatchObject(CLEAN);
  });

  it('where one test crashes and the next takes the worker down', async () => {
    const tests = `it('AC-2 dies', () => { if (!(unchecked(1) > 0)) process.kill(process.pid, 'SIGKILL'); });`;
    const project = leakyProject('vitest', { reads: '({ 10: [] })[limit].length;', tests });
    const { matrix } = await project.check({ concurrency: 1 });
    const cells = matrix.mutants.flatMap(({ start, cells: all }) => (start.line === 3 ? all : []));
    expect(cells).toEqual(Array(2).fill({ test: 1, kind: 'crashed', onLoad: false }));
  });

  it('where a new worker fails to start once', async () => {
    const project = leakyProject('jest', {
      files: {
        'jest.config.js': `module.exports = { transform: {}, globalSetup: './up.cjs' };`,
        'stryker.config.json': '{ "mutate": ["src/limit.js"] }',
        'up.cjs': `const fs = require('node:fs');
          module.exports = () => {
            fs.appendFileSync(process.env.LOG, 'x');
            if (fs.statSync(process.env.LOG).size === 3) throw new Error('The port is busy');
          };`,
      },
    });
    const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, '.git'));
    expect(await statusesByLine(project)).toMatchObject(CLEAN);
    expect(readFileSync(log, 'utf8').length).toBeGreaterThan(3);
  });
});

it('waits for a hang only once, though it ends the worker in which other tests have killed', async () => {
  const says = `import { ready } from './ready.js';\nit('AC-1 says', () => { expect(ready(1)).toBe(true); });`;
  const project = makeProject(
    'vitest',
    {
      'src/ready.js': 'export const ready = (n) => n === 1;',
      'src/a.test.js': says,
      'src/b.test.js': `import { appendFileSync } from 'node:fs';
        ${says.replace('AC-1', 'AC-2')}
        it('AC-3 waits', () => {
          if (ready(1)) return;
          appendFileSync(process.env.LOG, 'x');
          for (;;);
        });`,
    },
    { config: { timeoutMS: 1000 } },
  );
  onTestFinished(project.remove);
  const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, '.git'));
  const { criteria } = await project.check({ concurrency: 1 });
  expect([criteria['AC-1'].cells.asserted, criteria['AC-3'].cells.timedOut]).toEqual([3, 3]);
  expect(readFileSync(log, 'utf8')).toBe('xxx');
});
