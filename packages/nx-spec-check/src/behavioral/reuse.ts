import { posix } from 'node:path';
import type { CitingTest, TestOutcome, TestRun } from '../trace/model.js';
import type { Matrix, MatrixTest } from './matrix.js';
import { mergeProjects } from './merge-matrices.js';
import { fileOf } from './scope.js';
import { CONFIG, MANIFEST, RUNNER_CONFIG } from './selection.js';
import { editedBodies, type ByTrial, type Layouts, type Trail } from './trails.js';

/** What one Stryker run covers. */
export interface Part {
  readonly tests: readonly CitingTest[];
  readonly scope: readonly string[];
}

export interface StalePart extends Part {
  readonly changed: readonly string[];
  /** The test files in it of which only an input has changed, so that some of their trials may still hold. */
  readonly touched: readonly string[];
}

export interface Measured {
  readonly matrix: Matrix;
  /** What each test file loaded or read; `*` stands for anything. */
  readonly inputs: Readonly<Record<string, readonly string[]>>;
  readonly trails?: ByTrial<Trail>;
  /** Of the mutated files, as the trails have met them. */
  readonly layouts?: Layouts;
}

/**
 * What must be measured again after these files changed. A test file's cells rest on nothing but its own inputs, so
 * it is in or out as a whole. Gives nothing when a change cannot be pinned on any test file, as with a config.
 */
export function stalePart(whole: Part, earlier: Measured, changed: readonly string[]): StalePart | undefined {
  if (!pinned(changed, earlier) || whole.tests.some(({ file }) => file === undefined)) return undefined;
  const before = Map.groupBy(earlier.matrix.tests, ({ file }) => file);
  const files = [...Map.groupBy(whole.tests, ({ file }) => file ?? '')].map(([file, tests]) => {
    const inputs = earlier.inputs[file] ?? ['*'];
    const old = before.get(file) ?? [];
    const sound = old.every(({ health }) => health === 'sound');
    return { file, tests, inputs, known: sound && !inputs.includes('*') && outline(old) === outline(tests) };
  });
  const isTouched = touchedBy(changed);
  const stale = files.filter(({ known, inputs }) => !known || isTouched(inputs));
  const loaded = new Set([...changed, ...stale.flatMap(({ inputs }) => inputs)]);
  const part = {
    tests: stale.flatMap(({ tests }) => tests),
    scope: whole.scope.filter((entry) => loaded.has('*') || loaded.has(fileOf(entry))),
    changed,
    touched: stale.flatMap(({ file, known }) => (known ? file : [])),
  };
  // Stryker lists no mutants without a test to run.
  return part.tests.length === 0 && part.scope.length > 0 ? undefined : part;
}

/** The outcomes of the files in which the survey ran every test. Of any other file, not all inputs are known. */
export function surveyedOutcomes({ tests, faults }: TestRun, { matrix }: Measured): TestOutcome[] {
  const placeOf = ({ file, index }: TestOutcome) => `${index} ${file}`;
  const sound = new Set(matrix.tests.filter(({ health }) => health === 'sound').map(placeOf));
  const surveyed = (test: TestOutcome) => test.status === 'todo' || sound.has(placeOf(test));
  if (faults.length > 0) return [];
  return [...Map.groupBy(tests, ({ file }) => file).values()].filter((all) => all.every(surveyed)).flat();
}

/** The outcomes that still hold after these files changed. */
export function standingOutcomes(
  outcomes: readonly TestOutcome[],
  earlier: Pick<Measured, 'inputs'>,
  changed: readonly string[],
): TestOutcome[] {
  if (!pinned(changed, earlier)) return [];
  const isTouched = touchedBy(changed);
  const untouched = Object.entries(earlier.inputs).filter(([, inputs]) => !isTouched(inputs));
  const files = new Set<string | undefined>(untouched.map(([file]) => file));
  return outcomes.filter(({ file }) => files.has(file));
}

/** Whether each change concerns only the test files that use the file. */
function pinned(changed: readonly string[], { inputs }: Pick<Measured, 'inputs'>): boolean {
  const known = new Set(Object.values(inputs).flat());
  return changed.every(
    (file) => known.has(file) && !inputs[CONFIG]?.includes(file) && !configures(posix.basename(file)),
  );
}

function touchedBy(changed: readonly string[]): (inputs: readonly string[]) => boolean {
  const touching = new Set(['*', ...changed]);
  return (inputs) => inputs.some((each) => touching.has(each));
}

/** One test file may be seen to read such a file, yet all of them rest on it. */
function configures(name: string): boolean {
  return RUNNER_CONFIG.test(name) || MANIFEST.test(name);
}

/** Whether the tests of a part turned out to load code that was not mutated for it. */
export function outgrew(part: Part, whole: Part, { inputs }: Measured): boolean {
  const loaded = new Set(Object.values(inputs).flat());
  return whole.scope.some((entry) => loaded.has(fileOf(entry)) && !part.scope.includes(entry));
}

/** The earlier result with a part replaced, and without the tests that have gone. */
export function refresh(whole: Part, earlier: Measured, part: Part, fresh: Measured | undefined): Measured {
  const redone = new Set(part.tests.map(({ file }) => file));
  const keptFiles = new Set(whole.tests.map(({ file }) => file).filter((file) => !redone.has(file)));
  const kept = earlier.matrix.tests.flatMap((test, at) => (keptFiles.has(test.file) ? { test, at } : []));
  const positions = new Map(kept.map(({ at }, position) => [at, position]));
  const remutated = new Set(part.scope.map(fileOf));
  const current = new Set(fresh?.matrix.mutants.map(({ id }) => id));
  const mutants = earlier.matrix.mutants
    .filter(({ id, file }) => !remutated.has(file) || current.has(id))
    .map((mutant) => ({
      ...mutant,
      reached: mutant.reached.flatMap((at) => positions.get(at) ?? []),
      cells: mutant.cells.flatMap((cell) =>
        positions.has(cell.test) ? { ...cell, test: positions.get(cell.test) ?? -1 } : [],
      ),
    }))
    // In a file that was mutated again, the new run says what each mutant is.
    .filter(({ file, reached }) => !remutated.has(file) || reached.length > 0);
  const old: Matrix = { tests: kept.map(({ test }) => test), mutants, notices: earlier.matrix.notices };
  const keep = <T>(byFile: Readonly<Record<string, T>> = {}, stays: (file: string) => boolean) =>
    Object.fromEntries(Object.entries(byFile).filter(([file]) => stays(file)));
  // A file can be saved between the look at its digest and the run.
  const rewritten = Object.entries(fresh?.layouts ?? {}).flatMap(([file, layout]) =>
    layout && editedBodies(earlier.layouts?.[file], layout)?.length !== 0 ? file : [],
  );
  const isTouched = touchedBy(rewritten);
  return {
    matrix: mergeProjects([...(fresh ? [fresh.matrix] : []), old]),
    inputs: { ...keep(earlier.inputs, (file) => file === CONFIG || keptFiles.has(file)), ...fresh?.inputs },
    trails: {
      ...keep(earlier.trails, (file) => keptFiles.has(file) && !isTouched(earlier.inputs[file] ?? [])),
      ...fresh?.trails,
    },
    layouts: { ...earlier.layouts, ...fresh?.layouts },
  };
}

function outline(tests: readonly (CitingTest | MatrixTest)[]): string {
  return tests
    .map(({ id, index, titles, cites }) => JSON.stringify([id, index, titles, cites]))
    .sort()
    .join();
}
