import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeProject, PACKAGES } from './project.js';

const source = `export const add = (a, b) => a + b;
  export const sub = (a, b) => a - b;
  export const label = () => 'sum';`;

/** The matrix of each engine, and the verdicts of the warm one. */
async function bothEngines(files, args) {
  const project = makeProject('vitest', { 'src/math.js': source, ...files });
  try {
    project.facts.test.args = args;
    const traced = await project.trace();
    const warm = await project.check({ traced, concurrency: 1 });
    expect(warm.matrix).toEqual((await project.check({ traced, engine: 'stock' })).matrix);
    return warm.verdicts;
  } finally {
    project.remove();
  }
}

describe('under vitest, a warm worker', () => {
  it('keeps the places and the snapshots of the tests that a job leaves out', async () => {
    const files = {
      'src/math.test.js': `import { add, sub } from './math.js';
      const withTwo = it.extend({ two: 2 });
      it('cites nothing', () => { expect('kept').toMatchSnapshot(); });
      describe('sums', () => {
        describe('deep', () => { it('AC-1 is right', () => { expect(add(1, 2)).toMatchSnapshot(); }); });
        it.each([1, 2])('AC-2 shares a title', (n) => { expect(n === 1 ? add(n, 0) : sub(n, 1)).toBeDefined(); });
      });
      withTwo('AC-3 takes away', ({ two }) => { expect(sub(3, two)).toBe(1); });`,
      'src/__snapshots__/math.test.js.snap': [
        '// Vitest Snapshot v1',
        'exports[`cites nothing 1`] = `"kept"`;',
        'exports[`sums > deep > AC-1 is right 1`] = `3`;',
      ].join('\n\n'),
    };
    expect(await bothEngines(files, ['--testNamePattern=.'])).toEqual({
      'AC-1': 'killed',
      'AC-2': 'survived',
      'AC-3': 'killed',
    });
  });

  it('declares no test that a job leaves out', async ({ onTestFinished, skip }) => {
    const { version } = JSON.parse(readFileSync(join(PACKAGES, 'vitest/package.json'), 'utf8'));
    skip(/^(?:3|4\.0)\./.test(version));
    const project = makeProject(
      'vitest',
      {
        'src/math.js': source,
        'src/math.test.js': `import { appendFileSync } from 'node:fs';
        import { add, sub } from './math.js';
        let declared = false;
        it('AC-1 takes away', { get timeout() { declared = true; return 5000; } }, () => { expect(sub(3, 2)).toBe(1); });
        it('AC-2 adds', () => {
          if (add(1, 2) !== 3) appendFileSync(process.env.LOG, declared + ' ');
          expect(add(1, 2)).toBe(3);
        });`,
      },
      { config: { mutate: ['src/math.js:1:29-1:34'] } },
    );
    onTestFinished(project.remove);
    const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, '.git'));
    for (const engine of ['auto', 'stock']) await project.check({ engine });
    // Each engine repeats the first kill.
    expect(readFileSync(log, 'utf8')).toBe('false false true true ');
  });

  it('runs a test whose title a mutant has changed', async () => {
    const files = {
      'src/math.test.js': `import { label } from './math.js';
      it('cites nothing', () => { expect(1).toBe(1); });
      it('AC-1 is called ' + label(), () => { expect(label()).toBe('sum'); });`,
    };
    expect(await bothEngines(files)).toEqual({ 'AC-1': 'killed' });
  });
});
