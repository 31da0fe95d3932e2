import { isDeepStrictEqual } from 'node:util';
import type { Cell } from '../../behavioral/matrix.js';
import type { Offer, Trail } from '../../behavioral/trails.js';
import { difference, steady, type Values } from '../../behavioral/witness.js';
import type { Job, JobTest, Observation } from '../../runners/protocol.js';
import { PackageReloader } from '../../runners/vitest/reload-packages.js';
import type { ActiveMutant } from '../engine.js';
import type { Recollection } from '../recollection.js';
import { Repeats } from '../repeats.js';
import type { FileBaseline, TestBaseline } from './baseline.js';
import type { Bench, Run } from './bench.js';
import { CoupledRuns } from './coupled-runs.js';
import { crowding } from './crowding.js';
import { Doubts } from './doubts.js';
import { Premises } from './premises.js';
import { lastsInPackages } from './results.js';
import { sleepsOf } from './sleeps.js';

const stepBudget = (steps: number) => 30 * steps;
const patience = (ms: number) => 10 * ms + 250;
/** A flaky test would earn kills by chance, so its first kills are checked at once. */
const CHECKED_KILLS = 2;
/** The others wait for a control until there are so many mutants, which run again if their worker ends first. */
const MAX_DOUBTS = 32;
/** How many times `timeoutMS` an unmutated run may lag, when it is to show how slow the machine has become. */
const MAX_LAG = 8;

export interface Timeouts {
  readonly factor: number;
  readonly ms: number;
  /** The longest that any file took to load, since a worker may have its imports still to transform. */
  readonly overhead: number;
}

export interface Terms {
  /** The result cannot be taken back, so it may leave no kill in doubt. */
  readonly final: boolean;
  /** The result will be thrown away, so later trials may learn nothing from it. */
  readonly isHindered: () => boolean;
  /** Given where the result is to leave a trail. */
  readonly entered?: Recollection['entered'];
  /** What an earlier run gave for this mutant. */
  readonly known?: readonly Cell[];
}

/** Here a cell's `test` is the test's position in its file. */
export interface FileTrial {
  readonly cells: readonly Cell[];
  readonly flaky: readonly number[];
  readonly inputs: readonly string[];
  readonly trail?: Trail;
}

/** Runs mutants against one test file, and checks with unmutated runs whatever might be the worker's doing or chance. */
export class FileTrials {
  readonly baseline: FileBaseline;
  /** A job has used something outside its process, if only under a mutant. */
  reachedOut = false;
  readonly #bench: Bench;
  readonly #timeouts: Timeouts;
  readonly #criteria: ReadonlyMap<number, readonly string[]>;
  readonly #tests: ReadonlyMap<number, TestBaseline>;
  readonly #values = new Map<number, Values>();
  readonly #kills = new Map<number, number>();
  readonly #repeats = new Repeats(
    (test) => this.#criteria.get(test) ?? [],
    (test) => this.#tests.get(test)?.waits === true,
  );
  readonly #doubts = new Doubts();
  readonly #coupled = new CoupledRuns((run) => this.#strays(run));
  readonly #budget: number;
  readonly #sleeps: Job['sleeps'];
  #digested?: Premises;
  /** How much longer than in the survey an unmutated run took, when last a test was late. */
  #lag = 0;
  /** A used worker has failed a control that a new one passed, so the tests leave state that no sweep finds. */
  #leaks = false;

  /** @param criteria What each citing test cites, by its position in the file. */
  constructor(
    baseline: FileBaseline,
    criteria: ReadonlyMap<number, readonly string[]>,
    bench: Bench,
    timeouts: Timeouts,
  ) {
    this.baseline = baseline;
    this.#criteria = criteria;
    this.#bench = bench;
    this.#timeouts = timeouts;
    this.#tests = new Map(baseline.tests.map((test) => [test.index, test]));
    this.#budget = stepBudget(Math.max(0, ...baseline.shared.map(({ steps }) => steps)));
    this.#sleeps = sleepsOf(baseline);
  }

  /** An earlier result, if it still holds. A criterion's first kill is always earned anew, since it has to come twice. */
  recall(
    mutant: ActiveMutant,
    reached: readonly number[],
    { cells, outdated, ...trail }: Offer,
  ): FileTrial | undefined {
    const holds = !outdated && this.#premises.holdFor(trail, reached);
    if (!holds || cells.some((cell) => this.#repeats.isFirst(mutant, cell))) return undefined;
    return { cells, flaky: [], inputs: [], trail };
  }

  /**
   * What an earlier run left in a package can stand in for code that the mutant removed. So a survivor is run again
   * with the packages reloaded and, if that changes anything, in a new worker.
   */
  async confirm(
    mutant: ActiveMutant,
    reached: readonly number[],
    trial: FileTrial,
    terms: Terms,
  ): Promise<FileTrial> {
    if (this.baseline.residue !== 'unknown' || this.baseline.isolated) return trial;
    if (PackageReloader.available) {
      const run = await this.#run(mutant.id, reached, false, { reloadPackages: true });
      if (isDeepStrictEqual(this.#cells(run, reached), trial.cells)) return trial;
    }
    const again = await this.run(mutant, reached, terms, true);
    return { ...again, inputs: [...trial.inputs, ...again.inputs] };
  }

  async run(
    mutant: ActiveMutant,
    reached: readonly number[],
    { final, isHindered, entered, known = [] }: Terms,
    fresh = false,
  ): Promise<FileTrial> {
    let run = await this.#mutate(mutant, reached, fresh);
    const late = this.#cells(run, reached).flatMap((cell) => (this.#isLate(cell, run) ? cell.test : []));
    const slowed = late.length > 0 && (await this.#hasSlowed(late));
    if (slowed) run = await this.#mutate(mutant, reached, true);
    const { isolated, reloads } = this.baseline;
    const outside = this.baseline.reachesOut || run.reachedOut;
    const shared = !isolated && lastsInPackages(run.result);
    const due = this.#doubts.due(run.lives ? run.worker : undefined, MAX_DOUBTS);
    const suspects = [
      ...(shared && run.result.residue === 'unknown' && !reloads
        ? run.observations.keys()
        : this.#cells(run, reached).flatMap((cell) =>
            shared || outside || slowed || final || this.#leaks
              ? cell.test
              : this.#sample(mutant, cell, known),
          )),
      ...due,
    ];
    let flaky: number[] = [];
    if (suspects.length > 0) {
      const failed = testsOf(this.#cells(run, reached).filter(({ kind }) => kind !== 'missed'));
      const onlyMisses = due.length === 0 && !suspects.some((test) => failed.includes(test));
      let control = await this.#control(suspects, false, onlyMisses ? this.#sleeps : undefined);
      if (this.#failures(control).length > 0 || (shared && this.#strays(control).length > 0)) {
        run = await this.#mutate(mutant, reached, true);
        control = await this.#control([...suspects, ...testsOf(this.#cells(run, reached))], true);
        flaky = this.#failures(control);
        this.#leaks ||= flaky.length === 0;
      }
      for (const { index, values } of control.observations.values()) {
        if (values && !isHindered()) this.#values.set(index, steady(this.#valuesOf(index), values));
      }
    }
    // Its worker ended before a control could run there.
    if (final && this.#doubts.has(mutant.id)) run = await this.#mutate(mutant, reached, true);
    const cells = this.#cells(run, reached);
    const stands = ({ test }: Cell) => !flaky.includes(test) && !this.#doubts.has(mutant.id, test);
    if (!isHindered()) this.#repeats.accept(mutant, cells.filter(stands));
    return {
      cells,
      flaky,
      inputs: run.result.inputs,
      trail: entered && this.#premises.trailOf(run, reached, entered),
    };
  }

  /** Hands over the mutants that are still in doubt after one last control, if their worker is there for it. */
  async doubtful(): Promise<string[]> {
    const tests = this.#doubts.due(await this.#bench.workerFor(this.baseline.file), 1);
    if (tests.length > 0 && this.#failures(await this.#control(tests, false)).length > 0) this.#leaks = true;
    return this.#doubts.take();
  }

  /**
   * Runs the mutant until its kills recur.
   * @param earlier The kills of the runs that were given up.
   */
  async #mutate(
    mutant: ActiveMutant,
    reached: readonly number[],
    fresh: boolean,
    earlier: readonly Cell[] = [],
  ): Promise<Run> {
    this.#doubts.forget(mutant.id);
    const run = await this.#run(mutant.id, reached, fresh);
    const cells = this.#cells(run, reached).filter(({ kind }) => kind !== 'missed');
    const exposed = cells.filter(({ test }) => run.exposed.has(test));
    if (run.lives) this.#doubts.raise(mutant.id, run.worker, testsOf(exposed));
    // No control can speak for these any more. Alone, they do not wait for a test that hung.
    const unsure = run.lives ? [] : exposed;
    if (unsure.length > 0 && this.baseline.coupled) return this.#mutate(mutant, reached, true, earlier);
    const again = async (tests: number[]) =>
      this.#cells(await this.#run(mutant.id, tests, fresh || unsure.length > 0), tests);
    if (await this.#repeats.recur({ mutant, cells, earlier, unsure }, again)) return run;
    return this.#mutate(mutant, reached, true, [
      ...earlier,
      ...cells.filter((cell) => !unsure.includes(cell)),
    ]);
  }

  /** @param sleeps Those that it may skip, as the mutant's run may have. It then speaks for no kill. */
  async #control(tests: readonly number[], fresh: boolean, sleeps?: Job['sleeps']): Promise<Run> {
    const inOrder = [...new Set(tests)].sort((a, b) => a - b);
    const run = await this.#run(undefined, inOrder, fresh, { sleeps });
    if (this.#failures(run).length > 0) this.#doubts.failed(run.worker);
    else if (!inOrder.some((test) => sleeps?.[test])) this.#doubts.passed(run.worker, run.exposed);
    return run;
  }

  /** Only an incremental run pays for the digests. */
  get #premises(): Premises {
    return (this.#digested ??= new Premises(this.baseline));
  }

  /** Whether a clock cut the test off. A count of steps is the same on any machine. */
  #isLate({ test, kind }: Cell, { observations }: Run): boolean {
    const budget = stepBudget(this.#tests.get(test)?.steps ?? 0);
    return kind === 'timed-out' && (observations.get(test)?.steps ?? 0) <= budget;
  }

  /** Runs these tests unmutated, and tells whether the machine's pace could explain their timeout. */
  async #hasSlowed(tests: readonly number[]): Promise<boolean> {
    const { ms, overhead } = this.#timeouts;
    const before = this.#lag;
    this.#lag += MAX_LAG * ms;
    const control = await this.#control(tests, false);
    const usual = [...control.observations.keys()].map((index) => this.#tests.get(index)?.ms ?? 0);
    this.#lag = Math.max(0, control.ms - usual.reduce((sum, each) => sum + each, overhead));
    return this.#lag - before > ms / 2 || this.#failures(control).length > 0;
  }

  #run(
    mutant: string | undefined,
    indices: readonly number[],
    fresh: boolean,
    manner: Pick<Job, 'reloadPackages' | 'sleeps'> = {},
  ): Promise<Run> {
    const { file, size, coupled, isolated, tests: all } = this.baseline;
    const chosen = coupled ? all : indices.flatMap((index) => this.#tests.get(index) ?? []);
    const tests = chosen.map(({ index, name, steps, ms, digest }): JobTest => {
      const criteria = this.#criteria.get(index);
      return { index, name, criteria, digest, budget: stepBudget(steps), patience: patience(ms) };
    });
    const run = async (tests: readonly JobTest[], mutated = true) => {
      const job: Job = {
        file,
        size,
        mutant: mutated ? mutant : undefined,
        tests: coupled ? tests.map((test) => ({ ...test, criteria: undefined })) : tests,
        budget: this.#budget,
        reloadPackages: this.baseline.reloads,
        sleeps: this.#sleeps,
        ...manner,
      };
      const done = await this.#bench.run(job, (running) => this.#limit(running), fresh || isolated);
      this.reachedOut ||= done.reachedOut;
      return done;
    };
    return coupled && mutant !== undefined ? this.#coupled.run(tests, run) : run(tests);
  }

  #limit(running: readonly number[] | undefined): number {
    const { factor, ms, overhead } = this.#timeouts;
    const own = running?.length === 1 ? (this.#tests.get(running[0] ?? -1)?.ms ?? 0) : 0;
    return (factor * (own + overhead + this.#lag) + ms) * crowding();
  }

  #cells({ observations, result: { fault } }: Run, reached: readonly number[]): Cell[] {
    const cells = [...observations.values()].flatMap(
      (each) => (this.#isSound(each.index) && this.#cell(each)) || [],
    );
    if (!fault || cells.some(({ kind }) => kind !== 'missed')) return cells;
    return reached.map((test) =>
      fault.status === 'crashed' ? { test, kind: 'crashed', onLoad: true } : { test, kind: 'timed-out' },
    );
  }

  #cell({ index: test, status, foreign, values }: Observation): Cell | undefined {
    if (status === 'asserted')
      return { test, kind: status, recorded: !foreign && this.#valuesOf(test).seen.length > 0 };
    if (status === 'crashed') return { test, kind: status, onLoad: false };
    if (status === 'timed-out') return { test, kind: status };
    const change = values && difference(this.#valuesOf(test), values, this.#bench.hide);
    return change && { test, kind: 'missed', ...change };
  }

  #sample(mutant: ActiveMutant, cell: Cell, known: readonly Cell[]): number[] {
    const { test, kind } = cell;
    if (kind === 'missed') return [test];
    if (kind !== 'asserted') return [];
    const isFirst = this.#repeats.isFirst(mutant, cell);
    // Chance would seldom pick the same mutant in two runs.
    if (!isFirst && known.some((each) => each.test === test && each.kind === kind)) return [];
    const kills = (this.#kills.get(test) ?? 0) + 1;
    this.#kills.set(test, kills);
    return kills <= CHECKED_KILLS || isFirst ? [test] : [];
  }

  #failures({ observations, result }: Run): number[] {
    if (result.fault) return [...this.#criteria.keys()];
    return [...observations.values()].flatMap(({ index, status }) =>
      status !== 'passed' && this.#isSound(index) ? index : [],
    );
  }

  #strays({ observations }: Run): number[] {
    return [...observations.values()].flatMap(({ index, values }) =>
      values && difference(this.#valuesOf(index), values) ? index : [],
    );
  }

  #isSound(index: number): boolean {
    return this.#criteria.has(index) && this.#tests.get(index)?.failure === undefined;
  }

  #valuesOf(index: number): Values {
    return this.#values.get(index) ?? this.#tests.get(index)?.values ?? { seen: [], volatile: [] };
  }
}

function testsOf(cells: readonly Cell[]): number[] {
  return cells.map(({ test }) => test);
}
