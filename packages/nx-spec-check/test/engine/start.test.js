import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeProject } from './project.js';

const note = (what) =>
  `process.getBuiltinModule('fs').appendFileSync(process.env.LOG, JSON.stringify(${what}) + '\\n');`;
const vitestConfig = (test, rest = '') => `export default { test: { globals: true, ${test} }, ${rest} };`;
const tests = (code, top = '') => `${top}
  import { grade } from './grade.js';
  it('AC-1 grades', () => { ${code} expect([9, 8, 5, 4].map(grade)).toEqual(['a', 'b', 'b', 'c']); });`;

/** Checks `grade` on two workers, and gives what was noted meanwhile. */
async function notesOf(runner, files, config) {
  const grade = `export function grade(n) { return n > 8 ? 'a' : n > 4 ? 'b' : 'c'; }`;
  const project = makeProject(runner, { 'src/grade.js': grade, ...files }, { config });
  try {
    const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, '.git'));
    const traced = await project.trace();
    writeFileSync(log, '');
    const { verdicts, report } = await project.check({ traced });
    expect([verdicts, report.mutation.score]).toEqual([{ 'AC-1': 'killed' }, 100]);
    return readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse);
  } finally {
    project.remove();
  }
}

it("lets a Vitest config hand its process's flags on to a thread", async () => {
  const config = `import { Worker } from 'node:worker_threads';
    new Worker('', { eval: true, execArgv: process.execArgv });
    ${note('process.execArgv')}
    ${vitestConfig('')}`;
  expect(await notesOf('vitest', { 'vitest.config.mjs': config, 'src/grade.test.js': tests('') })).toEqual([
    [],
  ]);
});

describe('under vitest, the workers of a run', () => {
  const whoAmI = note('[process.env.STRYKER_MUTATOR_WORKER, process.ppid, process.env.VITE_BASE]');
  const workersOf = async (files) => {
    const notes = await notesOf('vitest', { 'src/grade.test.js': tests(whoAmI), ...files });
    const distinct = (pick) => [...new Set(notes.map(pick))].sort();
    return {
      hosts: distinct(([, host]) => host).length,
      bases: distinct(([number, , base]) => `${number} ${base}`),
    };
  };

  it('share one Vitest, and each has its own number', async () => {
    expect(await workersOf({ '.env': 'VITE_BASE=db' })).toEqual({ hosts: 1, bases: ['0 db', '1 db'] });
  });

  it.for([
    [
      'config',
      { 'vitest.config.mjs': vitestConfig(`env: { VITE_BASE: 'db' + process.env.STRYKER_MUTATOR_WORKER }`) },
    ],
    [
      'copy of all variables',
      {
        'vitest.config.mjs': vitestConfig(
          `env: { ...process.env, VITE_BASE: 'db' + process.env['STRYKER_' + 'MUTATOR_WORKER'] }`,
        ),
      },
    ],
    ['.env file', { '.env': 'VITE_BASE=db${STRYKER_MUTATOR_WORKER}' }],
    [
      'global set-up',
      {
        'vitest.config.mjs': vitestConfig(`globalSetup: './set-up.mjs'`),
        'set-up.mjs': `export default () => { process.env.VITE_BASE = 'db' + process.env.STRYKER_MUTATOR_WORKER; };`,
      },
    ],
  ])('have a Vitest each where the %s uses their number', async ([, files]) => {
    expect(await workersOf(files)).toEqual({ hosts: 2, bases: ['0 db0', '1 db1'] });
  });

  it('have a Vitest each where Vite hands on the variables of Nx', async () => {
    const files = { 'vitest.config.mjs': vitestConfig('', `envPrefix: 'NX_'`) };
    expect(await workersOf(files)).toMatchObject({ hosts: 2 });
  });

  it('blame no mutant for the end of their Vitest', async ({ onTestFinished }) => {
    const project = makeProject('vitest', {
      'src/add.js': 'export const add = (a, b) => a + b;',
      'src/add.test.js': `import { existsSync, writeFileSync } from 'node:fs';
        import { add } from './add.js';
        it('AC-1 adds', async () => {
          if (add(1, 2) !== 3 && !existsSync('ended')) {
            writeFileSync('ended', '');
            process.kill(process.ppid, 'SIGKILL');
            await new Promise((resolve) => setTimeout(resolve, 2000));
          }
          expect(1).toBe(1);
        });`,
    });
    onTestFinished(project.remove);
    expect((await project.check()).report.mutants.map(({ status }) => status)).toEqual([
      'survived',
      'survived',
    ]);
  });
});

describe('under vitest, while Stryker has yet to instrument', () => {
  const LATE_MS = 2500;
  const late = {
    'src/grade.test.js': tests(note('process.uptime() * 1000')),
    'late.mjs': `await new Promise((resolve) => setTimeout(resolve, ${LATE_MS})); export const strykerPlugins = [];`,
  };
  const config = { mutate: ['src/grade.js'], appendPlugins: ['./late.mjs'] };

  it('the workers start', async () => {
    const ages = await notesOf('vitest', late, config);
    expect(Math.min(...ages)).toBeGreaterThan(LATE_MS / 2);
  });

  it('a config that fails over a source is loaded again afterwards', async () => {
    const picky = `import { readFileSync } from 'node:fs';
      if (process.env.NX_SPEC_CHECK_HOST && !readFileSync('src/grade.js', 'utf8').includes('stryMutAct')) {
        ${note(`'refused'`)}
        throw new Error('The source is cut short');
      }
      ${vitestConfig('')}`;
    expect(await notesOf('vitest', { ...late, 'vitest.config.mjs': picky }, config)).toContain('refused');
  });

  it.for([
    [
      'plugin',
      {
        'vitest.config.mjs': `import { readFileSync } from 'node:fs';
          let source;
          const compiler = {
            name: 'compiler',
            configResolved() { source ??= readFileSync('src/grade.js', 'utf8'); },
            load: (id) => (id.endsWith('/grade.js') ? source : undefined),
          };
          ${vitestConfig('', 'plugins: [compiler]')}`,
      },
    ],
    [
      'warm-up',
      { 'vitest.config.mjs': vitestConfig('', `server: { warmup: { ssrFiles: ['./src/grade.js'] } }`) },
    ],
    ...Object.entries({
      snapshotSerializers: '{ test: () => false, serialize: String }',
      globalSetup: '() => {}',
    }).map(([option, value]) => [
      option,
      {
        'vitest.config.mjs': vitestConfig(`${option}: ['./early.mjs']`),
        'early.mjs': `import './src/grade.js'; export default ${value};`,
      },
    ]),
  ])('no %s reads a source', async ([, files]) => {
    expect(await notesOf('vitest', { ...late, ...files }, config)).not.toEqual([]);
  });
});

it('under jest, transforms each file once for all workers', async () => {
  const helpers = Array.from({ length: 6 }, (_, at) => `helper-${at}`);
  const imports = [...helpers, 'broken'].map((name) => `require('./${name}.js');`).join('');
  const files = {
    'jest.config.js': `module.exports = { transform: { 'lib/src/': '<rootDir>/slow.cjs' } };`,
    'slow.cjs': `exports.process = (code, file) => {
      if (code === 'broken') throw new Error('It cannot be transformed');
      ${note(`require('path').basename(file, '.js')`)}
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
      return { code };
    };`,
    ...Object.fromEntries(helpers.map((name) => [`src/${name}.js`, ''])),
    'src/broken.js': 'broken',
    'src/grade.test.js': tests('', `jest.mock('./broken.js', () => ({})); ${imports}`),
  };
  const transformed = await notesOf('jest', files, { mutate: ['src/grade.js'] });
  expect(transformed.sort()).toEqual(['grade', 'grade.test', ...helpers]);
});
