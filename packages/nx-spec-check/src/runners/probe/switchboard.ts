/** The global through which Stryker's instrumented code asks for the active mutant and counts coverage. */
export const NAMESPACE = '__stryker__';

let active: string | undefined;
let steps = 0;
let budget = Infinity;
const coverage = { static: {} as Record<string, number>, perTest: {} };

// The stock runners assign these too. The probe alone decides, so their writes are dropped.
export const switchboard = {
  // Read at every place where a mutant could be, so counting the reads finds an endless loop without a clock.
  get activeMutant() {
    if (++steps > budget) throw new Error('The test took far more steps than it does without the mutant');
    return active;
  },
  set activeMutant(_) {},
  get currentTestId() {
    return undefined;
  },
  set currentTestId(_) {},
  mutantCoverage: coverage,
};

export function activate(mutant: string | undefined): void {
  active = mutant;
}

export interface Stretch {
  readonly steps: number;
  readonly exhausted: boolean;
}

/** Ends the stretch of code being counted, and starts one that may take this many steps. */
export function nextStretch(limit = Infinity): Stretch {
  const ended = { steps, exhausted: steps > budget };
  steps = 0;
  budget = limit;
  return ended;
}

/** The mutants passed since the last call. */
export function takeCovered(): string[] {
  const covered = Object.keys(coverage.static);
  coverage.static = {};
  return covered;
}
