/** The global through which Stryker's instrumented code asks for the active mutant and counts coverage. */
export const NAMESPACE = '__stryker__';

let active: string | undefined;
let surveying = false;
let steps = 0;
let budget = Infinity;
/** One mutant for each place that a job has passed, if that is asked for. */
let passed: Set<string> | undefined;
/** Instrumented code has run where it tells nothing, or for no job. Any later job may use what it has worked out. */
let unwatched = false;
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
  // Only code that is not wired asks for this.
  get mutantCoverage() {
    unwatched = true;
    return coverage;
  },
  set mutantCoverage(_) {},
  isActive: (mutant: string) => step() === mutant,
  cover(...mutants: string[]) {
    if (surveying) for (const mutant of mutants) coverage.static[mutant] = 1;
    else passed?.add(mutants[0] ?? '');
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

/** Notes what the job that begins now passes. */
export function beginTrack(): void {
  unwatched ||= steps > 0;
  passed = new Set();
}

/** Gives nothing if the job may rest on code that it was not seen to pass. */
export function takePassed(): string[] | undefined {
  noteStrays();
  return unwatched || !passed ? undefined : [...passed];
}

/** Something lasts in this worker that may hold what a function has worked out. */
export function loseTrack(): void {
  unwatched = true;
}

/** Code that finds no switchboard makes a global of its own. */
export function noteStrays(): void {
  unwatched ||= (Reflect.get(globalThis, NAMESPACE) ?? switchboard) !== switchboard;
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
