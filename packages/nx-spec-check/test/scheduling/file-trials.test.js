import { expect, it } from 'vitest';
import { FileTrials } from '../../src/stryker/probed/file-trials.js';

const seen = (text) => [{ grip: 'part', text }];
const FAILS = { status: 'asserted' };
const PASSES = { status: 'passed' };

/** One file with a test for each criterion, whose jobs go to `run`. */
function trialsOf(criteria, run) {
  const values = { seen: seen('1'), volatile: [] };
  const tests = criteria.map((name, index) => ({ index, name, steps: 1, ms: 1, values }));
  return new FileTrials(
    { file: 'file', size: tests.length, tests, shared: [], residue: 'none' },
    new Map(criteria.map((criterion, index) => [index, [criterion]])),
    { run, hide: (text) => text },
    { factor: 1, ms: 1000, overhead: 0 },
  );
}

/** One file with one test. Each job takes the next of `outcomes`, and passes once there is none. */
function setUp(outcomes) {
  const jobs = [];
  const run = async ({ mutant = 'control' }) => {
    jobs.push(mutant);
    return {
      observations: new Map([[0, { index: 0, steps: 1, ms: 1, ...(outcomes.shift() ?? PASSES) }]]),
      result: { inputs: [], residue: 'none', track: {} },
      worker: 1,
      lives: true,
      exposed: new Set([0]),
    };
  };
  const trials = trialsOf(['AC-1'], run);
  const kinds = async (id, hindered = false, fileName = 'source') => {
    const { cells } = await trials.run({ id, fileName }, [0], { final: false, isHindered: () => hindered });
    return cells.map(({ kind }) => kind);
  };
  return { jobs, kinds, trials };
}

it('repeats only the first kill of a test that does not wait', async () => {
  const { jobs, kinds } = setUp([FAILS, FAILS, PASSES, FAILS, PASSES, FAILS]);
  for (const mutant of 'abc') expect(await kinds(mutant)).toEqual(['asserted']);
  expect(jobs).toEqual(['a', 'a', 'control', 'b', 'control', 'c']);
});

it.for([
  ['was hindered', [FAILS, FAILS, PASSES], true],
  ['came from a leak', [FAILS, FAILS, FAILS, PASSES, PASSES], false],
])('takes no kill that %s for the first', async ([, outcomes, hindered]) => {
  const { kinds } = setUp([...outcomes, FAILS]);
  await kinds('a', hindered);
  expect(await kinds('b')).toEqual([]);
});

it('takes over an earlier kill only once the criterion has one that came twice', async () => {
  const mutant = { id: 'b', fileName: 'source' };
  const terms = { final: false, isHindered: () => false, entered: () => 'set' };
  const { cells, trail } = await setUp([FAILS, FAILS]).trials.run(mutant, [0], terms);
  const { trials, kinds } = setUp([FAILS, FAILS]);
  expect(trials.recall(mutant, [0], { ...trail, cells })).toBeUndefined();
  await kinds('a');
  expect(trials.recall(mutant, [0], { ...trail, cells }).cells).toMatchObject([{ kind: 'asserted' }]);
});

it('repeats the first kill in each source file', async () => {
  const { kinds } = setUp([FAILS, FAILS, PASSES, FAILS]);
  expect(await kinds('a')).toEqual(['asserted']);
  expect(await kinds('b', false, 'other')).toEqual([]);
});

it.for([
  [3, []],
  [4, ['asserted']],
])('asks more of a test whose kill has once stayed away: it fails %i times', async ([times, later]) => {
  const { kinds } = setUp([FAILS, PASSES, PASSES, ...Array(times).fill(FAILS)]);
  expect(await kinds('a')).toEqual([]);
  expect(await kinds('b')).toEqual(later);
});

it('repeats a kill that comes only after a failed control', async () => {
  const { kinds } = setUp([FAILS, FAILS, FAILS, FAILS]);
  expect(await kinds('a')).toEqual([]);
});

it.for([
  [true, ['missed']],
  [false, []],
])(
  'takes a value that strays in a control for volatile, unless it was hindered (%s)',
  async ([hindered, later]) => {
    const strays = { status: 'passed', values: seen('2') };
    const { kinds } = setUp([strays, strays, strays, { status: 'passed', values: seen('1') }]);
    await kinds('a', hindered);
    expect(await kinds('b')).toEqual(later);
  },
);

it('after a failed control, checks the kills of the new run too', async () => {
  const outcomes = [{ 0: FAILS }, { 0: FAILS }, { 0: FAILS }, { 1: FAILS }, { 1: FAILS }, { 1: FAILS }];
  const run = async ({ tests }) => {
    const outcome = outcomes.shift();
    const observations = tests.map(({ index }) => [
      index,
      { index, steps: 1, ...(outcome[index] ?? PASSES) },
    ]);
    return {
      observations: new Map(observations),
      result: { inputs: [], residue: 'none' },
      exposed: new Set(),
    };
  };
  const trials = trialsOf(['AC-1', 'AC-2'], run);
  const trial = await trials.run({ id: 'a' }, [0, 1], { final: false, isHindered: () => false });
  expect([trial.flaky, outcomes]).toEqual([[1], []]);
});
