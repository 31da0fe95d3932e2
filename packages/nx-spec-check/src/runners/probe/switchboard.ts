/** The global through which Stryker's instrumented code asks for the active mutant and counts coverage. */
export const NAMESPACE = '__stryker__';

let active: string | undefined;
let surveying = false;
let steps = 0;
let budget = Infinity;
const coverage = { static: {} as Record<string, number>, perTest: {} };

function step(): string | undefined {
  if (++steps > budget) throw new Error('The test took far more steps than it does without the mutant');
  return active;
}

// The stock runners assign these too. The probe alone decides, so their writes are dropped.
export const switchboard = {
  // Read at every place where a mutant could be, so counting the reads finds an endless loop without a clock.
  get activeMutant() {
    return step();
  },
  set activeMutant(_) {},
  get currentTestId() {
    return undefined;
  },
  set currentTestId(_) {},
  mutantCoverage: coverage,
  isActive: (mutant: string) => step() === mutant,
  cover(...mutants: string[]) {
    if (surveying) for (const mutant of mutants) coverage.static[mutant] = 1;
  },
};

/** Has instrumented code call the switchboard directly. Stryker's own helpers count coverage that no trial needs. */
export function wired(code: string): string {
  return code.replace(
    /^stryNS_9fa48\(\);/m,
    '$& if (stryNS_9fa48().cover) ({ cover: stryCov_9fa48, isActive: stryMutAct_9fa48 } = stryNS_9fa48());',
  );
}

export function activate(mutant: string | undefined, survey = false): void {
  active = mutant;
  surveying = survey;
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
