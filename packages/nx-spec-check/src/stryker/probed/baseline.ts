import { steady, type Values } from '../../behavioral/witness.js';
import type { Job, Observation, SharedReach } from '../../runners/protocol.js';
import { testNames } from '../../runners/test-names.js';
import { PackageReloader } from '../../runners/vitest/reload-packages.js';
import type { Run } from './bench.js';

const REPEATS = 4;
/** A test that only yields to the event loop now and then stays below these. */
const WAITING = { ms: 5, share: 1 / 3 };

export interface TestBaseline {
  readonly index: number;
  readonly name: string;
  /** Why it cannot be used. */
  readonly failure?: string;
  readonly digest?: string;
  readonly values: Values;
  readonly steps: number;
  readonly ms: number;
  /** It sets a timer that fires, or much of its time goes to waiting, so its outcome may depend on the machine's pace. */
  readonly waits: boolean;
  readonly reach: readonly string[];
}

/** How one test file behaves unmutated, and so how it must be run. */
export interface FileBaseline {
  readonly file: string;
  readonly size: number;
  /** Every test that has to run, in source order. In a coupled file that includes those that cite nothing. */
  readonly tests: readonly TestBaseline[];
  readonly shared: readonly SharedReach[];
  /** Its tests rest on each other, so none is ever left out. */
  readonly coupled: boolean;
  /** It behaves differently in a worker that has run before. */
  readonly isolated: boolean;
  /** Its packages are loaded anew for every job. */
  readonly reloads: boolean;
  /** It uses files, ports or services, so another run could fail it whatever its mutant. */
  readonly reachesOut: boolean;
  readonly residue: Run['result']['residue'];
  readonly inputs: readonly string[];
  readonly kept: readonly string[];
  readonly loaded: readonly string[];
  /** The longest that it took beside its tests. */
  readonly overhead: number;
}

export type RunJob = (job: Omit<Job, 'file'>, fresh: boolean) => Promise<Run>;

/**
 * Runs a file's citing tests forwards and backwards. Where the two agree, as they mostly do, the tests are
 * independent. Where they do not, further runs find out whether the worker, the order or chance is the cause.
 */
export async function baselineOf(
  file: string,
  titles: readonly (readonly string[])[],
  cited: readonly number[],
  runJob: RunJob,
): Promise<FileBaseline> {
  const names = testNames(titles);
  const pick = (indices: readonly number[]) => indices.map((index) => ({ index, name: names[index] ?? '' }));
  const passes = (run: Run, indices = cited) =>
    !run.result.fault && indices.every((at) => run.observations.get(at)?.status === 'passed');
  let [coupled, isolated, reloads] = [false, false, false];
  const run = (job: Partial<Job>, fresh = isolated) =>
    runJob(
      {
        survey: true,
        size: titles.length,
        tests: pick(coupled ? [...names.keys()] : cited),
        reloadPackages: reloads,
        ...job,
      },
      fresh,
    );

  let first = await run({});
  let pristine = passes(first) && (first.fresh || first.result.residue !== 'unknown');
  if (first.result.residue === 'unknown' && passes(first) && PackageReloader.available) {
    const anew = await run({ reloadPackages: true });
    if (passes(anew)) [first, pristine, reloads] = [anew, true, reloadIsCheap(anew)];
    else pristine = false;
  }
  if (!pristine) first = await run({}, true);
  if (!passes(first) && cited.length < titles.length) {
    coupled = true;
    first = await run({}, true);
  }
  const sound = cited.filter((index) => passes(first, [index]));
  const runs = [first];
  const flaky: Run[] = [];
  const backwards = sound.length === 0 || coupled ? undefined : await run({ reverse: true });
  if (backwards && passes(backwards, sound) && sameReach(first, backwards)) runs.push(backwards);
  else if (sound.length > 0) {
    let again = await run({});
    if (!passes(again, sound) || !sameReach(first, again)) {
      const warm = again;
      again = await run({}, true);
      isolated = passes(again, sound) && (sameReach(first, again) || !passes(warm, sound));
    }
    (passes(again, sound) ? runs : flaky).push(again);
    // An earlier test may have filled a cache that a later one would fill itself.
    for (const index of coupled || sound.length < 2 ? [] : sound) {
      const alone = await run({ tests: pick([index]) });
      if (passes(alone, [index])) runs.push(alone);
      else coupled = true;
    }
    // A test that passes alone but not after the others needs them in their order, or not at all.
    if (backwards && !passes(backwards, sound) && !isolated) coupled = true;
  }
  // Chance looks like either cause, so the way that was settled on has to pass time after time.
  for (
    let left = (coupled || isolated) && sound.length > 0 ? REPEATS : 0;
    left > 0 && flaky.length === 0;
    left--
  ) {
    const again = await run({});
    (passes(again, sound) ? runs : flaky).push(again);
  }

  const needed = [
    ...new Set([...cited, ...[...first.observations.values()].filter(ran).map(({ index }) => index)]),
  ];
  return {
    file,
    size: titles.length,
    tests: pick(needed.sort((a, b) => a - b)).map((test) => ({
      ...test,
      ...summarise(test.index, runs, flaky),
    })),
    shared: runs.flatMap(({ result }) => result.shared ?? []),
    coupled,
    isolated,
    reloads,
    reachesOut: runs.some(({ reachedOut }) => reachedOut),
    residue: reloads ? 'known' : first.result.residue,
    inputs: [...new Set(runs.flatMap(({ result }) => result.inputs))],
    kept: [...new Set(runs.flatMap(({ result }) => result.kept ?? []))],
    loaded: [...new Set(runs.flatMap(({ result }) => result.loaded ?? []))],
    overhead: Math.max(
      ...runs.map((each) => each.ms - sum([...each.observations.values()].map(({ ms }) => ms))),
    ),
  };
}

function summarise(
  index: number,
  runs: readonly Run[],
  flaky: readonly Run[],
): Omit<TestBaseline, 'index' | 'name'> {
  const seen = runs.flatMap((run) => run.observations.get(index) ?? []);
  const failures = [...runs.slice(0, 1), ...flaky].flatMap(({ observations, result }) => {
    const observation = observations.get(index);
    if (observation?.status === 'passed' && !result.fault) return [];
    return observation?.message ?? result.fault?.message ?? 'It was skipped';
  });
  const first: Values = { seen: seen[0]?.values ?? [], volatile: [] };
  return {
    failure: failures[0],
    digest: seen[0]?.digest,
    values: seen.reduce((values, { values: again = [] }) => steady(values, again), first),
    steps: Math.max(0, ...seen.map(({ steps }) => steps)),
    ms: Math.max(0, ...seen.map(({ ms }) => ms)),
    // A first run also waits for code to be transformed.
    waits: seen.some(({ slept }) => slept) || seen.slice(1).some(isIdle),
    reach: [...new Set(seen.flatMap(({ reach = [] }) => reach))],
  };
}

function isIdle({ idle = 0, ms }: Observation): boolean {
  return idle >= Math.max(WAITING.ms, WAITING.share * ms);
}

/** Without a reload, every job needs a control run. */
function reloadIsCheap({ ms, result: { packageMs = 0 } }: Run): boolean {
  return packageMs < ms / 2;
}

function sameReach(one: Run, other: Run): boolean {
  const print = ({ observations, result }: Run) => {
    const own = [...observations.values()].map(
      ({ index, steps, reach }) => `${index} ${steps} ${reach?.join()}`,
    );
    const shared =
      result.shared?.map(({ tests, reach }) => `${tests.toSorted().join()} ${reach.join()}`) ?? [];
    return [...own, ...shared].sort().join('\n');
  };
  return print(one) === print(other);
}

function ran({ status }: Observation): boolean {
  return status !== 'skipped';
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
