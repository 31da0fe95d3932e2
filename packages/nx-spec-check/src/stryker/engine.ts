import type { Cell, MatrixTest } from '../behavioral/matrix.js';
import type { Trail } from '../behavioral/trails.js';
import type { Recollection } from './recollection.js';

/** What the citing tests do with no mutant active. Tests go by their position in the settings, mutants by Stryker's number. */
export interface Survey<Detail = unknown> {
  readonly tests: readonly SurveyedTest[];
  /** Mutants that run while a file loads or in a `beforeAll`, with the tests that this is for. */
  readonly shared: readonly { readonly tests: readonly number[]; readonly reach: readonly string[] }[];
  /** What each test file loads or reads, and the runner's config. */
  readonly inputs: Readonly<Record<string, readonly string[]>>;
  /** Why Stryker's own runner has to run these tests, with no evidence. */
  readonly fallback?: string;
  /** The engine's own notes, for its trials. */
  readonly detail: Detail;
}

export interface SurveyedTest extends Pick<MatrixTest, 'health' | 'reason' | 'values' | 'shallow'> {
  readonly ms: number;
  readonly reach: readonly string[];
}

/** What the citing tests do with one mutant active. */
export interface Trial {
  readonly cells: readonly Cell[];
  /** Tests that were seen to fail without it. */
  readonly flaky: readonly number[];
  /** Further files that a test file loaded or read. */
  readonly inputs: Readonly<Record<string, readonly string[]>>;
  /** For each test file that ran, `null` where no later run may take its cells over. */
  readonly trails?: Readonly<Record<string, Trail | null>>;
  /** The test files of which a job has used something outside its process, where any other job may find it. */
  readonly reachedOut?: readonly string[];
}

export interface Engine<Detail = unknown> {
  /** The runner is told to run one test file at a time. */
  readonly serial?: boolean;
  /** Runs the tests unmutated, on as many engines as it can borrow. */
  survey(borrow: Borrow): Promise<Survey<Detail>>;
  /** @param isHindered Whether relief may have got in this trial's way so far, which voids it. */
  trial(order: TrialOrder<Detail>, isHindered: () => boolean): Promise<Trial>;
  /** Hands over the results that an earlier mutant may have caused. It can still be asked once closed. */
  doubts?(): Promise<Doubt[]>;
  close(): Promise<void>;
}

/** Waits for an engine that is free. All the engines of a run are of one kind. */
export type Borrow = <T>(work: (engine: Engine) => Promise<T>) => Promise<T>;

export interface TrialOrder<Detail = unknown> {
  readonly mutant: ActiveMutant;
  readonly reached: readonly number[];
  readonly survey: Survey<Detail>;
  /** The result cannot be taken back, so it may leave no kill in doubt. */
  readonly final: boolean;
  readonly recollection?: Recollection;
}

/** A mutant that has to run again, against one test file. */
export interface Doubt {
  readonly mutant: string;
  /** All the citing tests of that file. */
  readonly tests: readonly number[];
}

export interface ActiveMutant {
  readonly id: string;
  readonly fileName: string;
}

export function absent(health: 'missing' | 'flaky', reason: string): SurveyedTest {
  return { health, reason, values: 0, ms: 0, reach: [] };
}

export function usedByBoth(
  { inputs, reachedOut = [] }: Trial,
  later: Trial,
): Pick<Trial, 'inputs' | 'reachedOut'> {
  const read = Object.entries(later.inputs).map(([file, paths]) => [file, paths.concat(inputs[file] ?? [])]);
  return {
    inputs: { ...inputs, ...Object.fromEntries(read) },
    reachedOut: [...reachedOut, ...(later.reachedOut ?? [])],
  };
}

/** The tests that reach each mutant, ascending. */
export function reachByMutant({ tests, shared }: Survey): Map<string, number[]> {
  const reach = new Map<string, Set<number>>();
  for (const group of [...shared, ...tests.map((test, at) => ({ tests: [at], reach: test.reach }))]) {
    for (const mutant of group.reach) {
      const reached = reach.get(mutant) ?? new Set();
      for (const test of group.tests) reached.add(test);
      reach.set(mutant, reached);
    }
  }
  return new Map([...reach].map(([mutant, reached]) => [mutant, [...reached].sort((a, b) => a - b)]));
}
