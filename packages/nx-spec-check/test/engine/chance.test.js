import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { checkProject } from './project.js';

/** Gives a test file `stumbles`, which is true once for each name, at the first call with a mutant at work. */
function stumbling() {
  const marks = mkdtempSync(join(tmpdir(), 'marks-'));
  onTestFinished(() => rmSync(marks, { recursive: true }));
  return `import assert from 'node:assert';
    import { existsSync, mkdirSync } from 'node:fs';
    function stumbles(name, unmutated) {
      const mark = ${JSON.stringify(marks)} + '/' + name;
      if (unmutated || existsSync(mark)) return false;
      mkdirSync(mark);
      return true;
    }`;
}

it.for(['vitest', 'jest', 'mocha'])(
  'under %s, tests that each fail once, by chance, prove nothing and hide no other test',
  async (runner) => {
    const { verdicts, criteria } = await checkProject(
      runner,
      {
        'src/add.js': `export const add = (a, b) => a + b;`,
        'test/add.test.js': `${stumbling()}
          import { add } from '../src/add.js';
          const once = (name) => stumbles(name, add(1, 2) === 3);
          it('AC-1 checks nothing', () => { assert.equal(once('a'), false); });
          it('AC-1 has its turn when the first has passed', () => { assert.equal(once('b'), false); });
          it('AC-2 checks nothing', () => { assert.equal(once('c'), false); });
          it('AC-2 adds', () => { assert.equal(add(1, 2), 3); });
          it('AC-3 fails in its third run', () => { assert.ok(once('d') || once('e') || !once('f')); });`,
      },
      { config: { testRunner: runner }, concurrency: 1 },
    );
    expect(verdicts).toEqual({ 'AC-1': 'survived', 'AC-2': 'killed', 'AC-3': 'survived' });
    expect(criteria['AC-2'].cells.asserted).toBe(2);
  },
);

/** Fills a wait with other work, as a garbage collector or a crowded machine does. */
const BUSY = 'setImmediate(() => { for (const end = Date.now() + 250; Date.now() < end; ); });';
const WAITS = {
  'for a timer': 'await new Promise((resolve) => setTimeout(resolve, 60));',
  'for a timer in a busy worker': `await new Promise((resolve) => { setTimeout(resolve, 60); ${BUSY} });`,
  'for a promise of Node, at first in a busy worker': `
    if (stumbles('busy', !process.env.STRYKER_MUTATOR_WORKER)) ${BUSY}
    await timers.setTimeout(250);`,
};

it.for([
  ['vitest', 'auto', 'for a timer'],
  ['jest', 'auto', 'for a timer'],
  ['vitest', 'auto', 'for a timer in a busy worker'],
  ['vitest', 'stock', 'for a timer in a busy worker'],
  ['jest', 'auto', 'for a timer in a busy worker'],
  ['jest', 'stock', 'for a timer in a busy worker'],
  ['jest', 'auto', 'for a promise of Node, at first in a busy worker'],
])(
  'under %s and the %s engine, a test that waits %s kills no later mutant by chance',
  async ([runner, engine, wait]) => {
    const { report } = await checkProject(
      runner,
      {
        'src/flags.js': `export const flags = () => ({ checked: true, failing: true, throwing: true, late: true });`,
        'src/flags.test.js': `${stumbling()}
        import timers from 'node:timers/promises';
        import { flags } from './flags.js';
        it('AC-1 checks one', () => { expect(flags().checked).toBe(true); });
        it('AC-1 waits', async () => {
          ${WAITS[wait]}
          expect(stumbles('a', flags().failing)).toBe(false);
          if (stumbles('b', flags().throwing)) null.value;
          expect(flags().late).toBe(true);
        });`,
      },
      { engine, concurrency: 1 },
    );
    const turned = report.mutants.filter(({ replacement }) => replacement === 'false');
    expect(turned.map(({ killedBy }) => killedBy.length)).toEqual([1, 0, 0, 1]);
  },
);

it.for(['vitest', 'jest', 'mocha'])(
  'under %s, a file that a failed test leaves proves no other criterion',
  async (runner) => {
    const { verdicts } = await checkProject(
      runner,
      {
        'src/add.js': `export const add = (a, b) => a + b;`,
        'test/add.test.js': `import assert from 'node:assert';
        import { existsSync, rmSync, writeFileSync } from 'node:fs';
        import { add } from '../src/add.js';
        it('AC-1 checks nothing', () => { add(1, 2); assert.equal(existsSync('out.txt'), false); });
        it('AC-2 tidies up last', () => {
          writeFileSync('out.txt', '');
          assert.equal(add(1, 2), 3);
          rmSync('out.txt');
        });`,
      },
      { config: { testRunner: runner }, concurrency: 1 },
    );
    expect(verdicts['AC-1']).toBeOneOf(['inconclusive', 'survived']);
  },
);
