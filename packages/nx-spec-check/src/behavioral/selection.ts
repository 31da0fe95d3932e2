import { posix } from 'node:path';
import type { CriterionRef } from '../spec/model.js';
import type { CitingTest } from '../trace/model.js';
import { isTestCode } from './test-code.js';

/** The first and the last line, from 1. */
export type LineRange = readonly [number, number];

/** The part of a project to mutate. A selected mutant always meets every test that reaches it. */
export interface Selection {
  /** Everything that these criteria reach. */
  readonly criteria: readonly CriterionRef[];
  /**
   * Changed files by path, with their changed lines (none for a deleted file). In a mutated file this selects
   * the mutants on those lines. Any other file selects the whole reach of the criteria whose tests may rest on it.
   */
  readonly changes?: Readonly<Record<string, readonly LineRange[]>>;
}

/** Among the inputs of test files, the key for those of the runner's config. */
export const CONFIG = '';

export const RUNNER_CONFIG =
  /^(?:(?:vite|vitest|jest|babel|stryker)\.(?:config|conf|workspace|preset|shared|base)\..+|tsconfig.*\.json|\.babelrc.*|.*\.swcrc|\.mocharc.*)$/;

export const MANIFEST = /^package\.json$|[-.]lock(?:\.\w+)?$/;

export function criterionKey({ feature, id }: CriterionRef): string {
  return `${feature}\n${id}`;
}

export interface Dependence {
  /** What each test file loads or reads; `*` stands for anything. */
  readonly inputs: Readonly<Record<string, readonly string[]>>;
  readonly mutated: readonly string[];
  /** Where the tests run. */
  readonly cwd: string;
}

/** Whether a selection asks for a test's whole reach. A criterion is taken whole or not at all. */
export function selectTests(
  tests: readonly CitingTest[],
  selection: Selection | undefined,
  dependence: Dependence,
): boolean[] {
  if (!selection) return tests.map(() => true);
  const changed = unmutatedChanges(selection, dependence.mutated);
  const configures = (file: string) =>
    RUNNER_CONFIG.test(posix.basename(file)) &&
    /^[./]*$/.test(posix.relative(`/${dependence.cwd}`, `/${posix.dirname(file)}`));
  const imported = dependence.inputs[CONFIG]?.filter((file) => !MANIFEST.test(posix.basename(file))) ?? [];
  const reconfigured = changed.some(configures) || imported.some((file) => selection.changes?.[file]);
  const byFile = Map.groupBy(tests, ({ file }) => file);
  const mayBeInput = (file: string) =>
    !byFile.has(file) && (isTestCode(file) || !(file.endsWith('.md') || MANIFEST.test(posix.basename(file))));
  const anyInput = changed.some(mayBeInput);
  const changedFiles = new Set(changed);
  const snapshotted = new Set(changed.map((file) => file.replace(/__snapshots__\/(.*)\.snap$/, '$1')));
  const isAffected = (testFile: string | undefined) => {
    if (testFile === undefined) return anyInput || changed.some(isTestCode);
    const inputs = dependence.inputs[testFile] ?? ['*'];
    return (
      changedFiles.has(testFile) ||
      snapshotted.has(testFile) ||
      inputs.some((file) => (file === '*' ? anyInput : changedFiles.has(file)))
    );
  };
  const chosen = new Set(selection.criteria.map(criterionKey));
  for (const [testFile, group] of byFile) {
    if (!reconfigured && !isAffected(testFile)) continue;
    for (const criterion of group.flatMap(({ cites }) => cites)) chosen.add(criterionKey(criterion));
  }
  return tests.map(({ cites }) => cites.some((criterion) => chosen.has(criterionKey(criterion))));
}

export function unmutatedChanges({ changes = {} }: Selection, mutated: readonly string[]): string[] {
  const sources = new Set(mutated);
  return Object.keys(changes).filter((file) => !sources.has(file));
}

/** Whether a mutant starts on a changed line. One that only spans it, such as an emptied body, is about other code too. */
export function isChanged(selection: Selection | undefined, file: string, line: number): boolean {
  return selection?.changes?.[file]?.some(([from, to]) => from <= line && line <= to) ?? false;
}
