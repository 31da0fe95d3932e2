import type { Finding, Mutant } from '../report/model.js';
import type { CitingTest } from '../trace/model.js';

/**
 * What one test did with one mutant active. A test that reached it and has no cell saw nothing change, or did not
 * have to run. `recorded`: the assertion is one whose values can be seen. `onLoad`: outside any test. `slight`: see
 * `Difference`.
 */
export type Cell = { readonly test: number } & (
  | { readonly kind: 'asserted'; readonly recorded: boolean }
  | { readonly kind: 'crashed'; readonly onLoad: boolean }
  | { readonly kind: 'timed-out' }
  | { readonly kind: 'missed'; readonly slight: boolean; readonly before?: string; readonly after?: string }
);

export interface MatrixTest extends CitingTest {
  /** `missing`: it did not run under Stryker. `flaky`: it failed there with no mutant active. */
  readonly health: 'sound' | 'missing' | 'flaky';
  readonly reason?: string;
  /** A selection asked for everything that it reaches. */
  readonly selected: boolean;
  /** How many values it hands to `expect`. */
  readonly values: number;
  /** It checks only that these are there, or of some type. */
  readonly shallow?: boolean;
}

export interface MatrixMutant extends Mutant {
  /** `invalid`: a checker refused it. `unselected`: left out by a selection, or in another shard. */
  readonly state: 'run' | 'ignored' | 'invalid' | 'unselected';
  readonly reason?: string;
  /** Positions in the matrix's `tests`, ascending, as is a cell's `test`. */
  readonly reached: readonly number[];
  readonly cells: readonly Cell[];
}

export interface Shard {
  /** From 1 to `count`. */
  readonly index: number;
  readonly count: number;
}

/** Mutants against citing tests: plain JSON, from which every verdict is projected. */
export interface Matrix {
  readonly tests: readonly MatrixTest[];
  readonly mutants: readonly MatrixMutant[];
  /** The base config's `thresholds.break`. */
  readonly breakAt?: number;
  readonly shard?: Shard;
  readonly notices: readonly Finding[];
}
