import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CUSTOM_FILES } from './one-sum.js';
import { checkProject, makeProject } from './project.js';

describe.each(['vitest', 'jest'])('under %s', (runner) => {
  it('a mutant that ends, fills or blocks its process is blamed on that test alone', async () => {
    const { report, verdicts } = await checkProject(
      runner,
      {
        'src/risky.js': `export const isFatal = () => false;
          export const isGreedy = () => false;
          export const isStuck = () => false;`,
        'src/risky.test.js': `import { isFatal, isGreedy, isStuck } from './risky.js';
          it('AC-1 dies', () => { if (isFatal()) process.kill(process.pid, 'SIGKILL'); });
          it('AC-2 fills the heap', () => { for (const all = []; isGreedy(); ) all.push(new Array(2e7).fill(0.5)); });
          it('AC-3 blocks where no step is counted', () => { if (isStuck()) for (;;); });
          it('AC-4 comes after', () => { expect([isFatal(), isGreedy(), isStuck()]).toEqual([false, false, false]); });`,
      },
      { config: { timeoutMS: 2000 } },
    );
    expect(verdicts).toMatchObject({ 'AC-1': 'survived', 'AC-3': 'timed-out', 'AC-4': 'killed' });
    const turned = report.mutants.filter(({ replacement }) => replacement === 'true');
    expect(turned.map(({ killedBy }) => killedBy.map(({ id }) => id))).toEqual([
      ['AC-1', 'AC-4'],
      ['AC-2', 'AC-4'],
      ['AC-3', 'AC-4'],
    ]);
  });

  it('a worker whose heap keeps growing is replaced before it is full', async ({ onTestFinished }) => {
    const numbers = Array.from({ length: 45 }, (_, at) => at + 1);
    const project = makeProject(runner, {
      'src/sums.js': `export const sums = (n) => [${numbers.map((each) => `n + ${each}`)}];`,
      'src/sums.test.js': `import { sums } from './sums.js';
        const kept = (process.getBuiltinModule('os').constants.kept ??= []);
        process.getBuiltinModule('fs').appendFileSync(process.env.KEPT, kept.push(new Array(2.5e6).fill(0.5)) + ' ');
        it('AC-1 sums', () => { expect(sums(0)).toEqual([${numbers}]); });`,
    });
    onTestFinished(project.remove);
    const log = (project.facts.test.env.KEPT = join(project.facts.workspaceRoot, '.git'));
    const { report } = await project.check({ concurrency: 1 });
    const loads = readFileSync(log, 'utf8').trim().split(' ').map(Number);
    // Each load keeps 20 MB, and the heap is looked at after every 16th.
    expect([report.mutation.score, Math.max(...loads)]).toEqual([100, 32]);
  });

  it('a test that is flaky, or gone, proves nothing and says why', async ({ onTestFinished }) => {
    const project = makeProject(runner, {
      'src/add.js': `export const add = (a, b) => a + b;`,
      'src/add.test.js': `import { appendFileSync, statSync } from 'node:fs';
        import { add } from './add.js';
        it('AC-1 fails after its first runs', () => {
          add(1, 2);
          appendFileSync(process.env.RUNS, '.');
          expect(statSync(process.env.RUNS).size).toBeLessThan(4);
        });
        if (!process.env.STRYKER_MUTATOR_WORKER) it('AC-2 is absent under Stryker', () => { expect(add(1, 2)).toBe(3); });`,
    });
    onTestFinished(project.remove);
    project.facts.test.env.RUNS = join(project.facts.workspaceRoot, '.git');
    const { verdicts, report } = await project.check({ concurrency: 1 });
    expect(verdicts).toEqual({ 'AC-1': 'inconclusive', 'AC-2': 'inconclusive' });
    expect(report.findings.map(({ message }) => message)).toEqual([
      expect.stringContaining('failed with no mutant active'),
      expect.stringContaining("was missing from Stryker's run"),
    ]);
  });
});

it('a test that fails every other time is not taken for one that needs its order', async ({
  onTestFinished,
}) => {
  const project = makeProject('vitest', {
    'src/add.js': `export const add = (a, b) => a + b;`,
    'src/add.test.js': `import { appendFileSync, statSync } from 'node:fs';
      import { add } from './add.js';
      it('AC-1', () => {
        add(1, 2);
        appendFileSync(process.env.RUNS, '.');
        expect(statSync(process.env.RUNS).size % 2).toBe(1);
      });`,
  });
  onTestFinished(project.remove);
  const { env } = project.facts.test;
  env.RUNS = join(project.facts.workspaceRoot, '.nx');
  const traced = await project.trace();
  env.RUNS = join(project.facts.workspaceRoot, '.git');
  expect((await project.check({ traced, concurrency: 1 })).verdicts).toEqual({ 'AC-1': 'inconclusive' });
});

it('a machine that slows down during the run times no mutant out', async ({ onTestFinished }) => {
  const project = makeProject(
    'vitest',
    {
      'src/sign.js': `export const sign = (n) => n < 0;`,
      'src/sign.test.js': `import { existsSync } from 'node:fs';
        import { sign } from './sign.js';
        it('AC-1 asserts nothing', () => {
          sign(1);
          if (existsSync(process.env.LOAD)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);
        });`,
    },
    { config: { timeoutMS: 300 } },
  );
  onTestFinished(project.remove);
  const load = (project.facts.test.env.LOAD = join(project.facts.workspaceRoot, '.git'));
  const { report } = await project.check({ onProgress: () => writeFileSync(load, '') });
  expect(report.mutation).toMatchObject({ total: 5, survived: 5, timedOut: 0 });
});

it("a hang in one criterion's test does not hide another's long miss", async () => {
  const { matrix } = await checkProject('vitest', {
    'src/walk.js': `export function walk(from, floor) {
      let steps = 0;
      for (let at = from; at !== 0 && at !== floor; at++) steps += 1;
      return steps;
    }`,
    'src/walk.test.js': `import { walk } from './walk.js';
      it('AC-1', () => { expect(walk(-1)).toBe(1); });
      it('AC-2', () => { expect(walk(-1, -3000)).toBeGreaterThan(0); });`,
  });
  const { cells } = matrix.mutants.find(({ replacement }) => replacement === 'at--');
  expect(cells.map(({ kind }) => kind)).toEqual(['timed-out', 'missed']);
});

it('no mutants is no pass', async () => {
  const { report } = await checkProject('vitest', {
    'src/empty.js': 'export const one = 1;',
    'src/empty.test.js': `import { one } from './empty.js'; it('AC-1', () => { expect(one).toBe(1); });`,
  });
  expect(report.outcome).toBe('failed');
  expect(report.findings).toMatchObject([
    { code: 'no-coverage', message: expect.stringContaining('no mutants') },
  ]);
});

it('a file that a spec names counts even where no test cites', async () => {
  const { report } = await checkProject(
    'vitest',
    { 'src/two.js': 'export const two = () => 1 + 1;', 'src/two.test.js': `it('cites nothing', () => {});` },
    { spec: '# Lib\n\n- AC-1: holds\n\n## Files\n\n- `src/two.js`\n' },
  );
  expect(report.mutation).toMatchObject({ total: 2, noCoverage: 2, score: 0 });
});

it.for([
  ['vitest', ['--environment', 'jsdom']],
  ['jest', ['--env=jsdom', '-w', '2']],
])("%s gets the test target's arguments", async ([runner, args], { onTestFinished }) => {
  const project = makeProject(runner, {
    'src/tag.js': `export const tag = () => document.createElement('p').tagName;`,
    'src/tag.test.js': `import { tag } from './tag.js';
      it('AC-1', () => { expect(tag()).toBe('P'); });`,
  });
  onTestFinished(project.remove);
  project.facts.test.args = args;
  expect((await project.check({ concurrency: 1 })).verdicts).toEqual({ 'AC-1': 'killed' });
});

it('a test command that runs twice is refused', async ({ onTestFinished }) => {
  const project = makeProject('vitest', {});
  onTestFinished(project.remove);
  project.facts.test.runsAgain = true;
  await expect(project.trace()).rejects.toMatchObject({ code: 'several-runs' });
});

it.for(['vitest', 'jest'])(
  'under %s, a crash in a beforeAll is a kill for the tests below it alone',
  async (runner) => {
    const { report, criteria } = await checkProject(runner, {
      'src/make.js': `export function make() { return []; }`,
      'src/make.test.js': `import { make } from './make.js';
      let [size, busy] = [0, false];
      describe('AC-1', () => {
        beforeAll(() => { busy = true; size = make().length; busy = false; });
        describe('deep', () => { it('counts', () => { expect(size).toBe(0); }); });
      });
      it('AC-2 checks nothing', () => { make(); expect(busy).toBe(false); });`,
    });
    expect(report.mutants.map(({ status }) => status)).toEqual(['killed', 'killed']);
    expect(criteria['AC-1'].cells).toMatchObject({ asserted: 1, crashed: 1 });
    expect(criteria['AC-2'].cells.unseen).toBe(2);
  },
);

async function expectNoProbe(files, reason) {
  const { report, verdicts } = await checkProject('vitest', {
    ...files,
    'stryker.config.json': JSON.stringify({ mutate: ['src/add.js'] }),
    'src/add.js': 'export const add = (a, b) => a + b;',
    'src/add.test.js': `import { add } from './add.js';\nit('AC-1', () => { expect(add(1, 2)).toBe(3); });`,
  });
  expect(verdicts).toEqual({ 'AC-1': 'killed' });
  expect(report.notices).toMatchObject([{ code: 'stock-engine', message: expect.stringContaining(reason) }]);
}

it('under vitest, a run that can have no probe says why', () => expectNoProbe(CUSTOM_FILES, 'custom runner'));

it('a custom pool gets no probe', () => {
  const config = `import { ForksPoolWorker } from 'vitest/node';
    const pool = { name: 'own', createPoolWorker: (options) => new ForksPoolWorker(options) };
    export default { test: { globals: true, pool } };`;
  return expectNoProbe({ 'vitest.config.mjs': config }, 'custom pool');
});
