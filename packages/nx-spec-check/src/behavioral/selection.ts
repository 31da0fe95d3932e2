import type { CriterionRef } from '../spec/model.js';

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
