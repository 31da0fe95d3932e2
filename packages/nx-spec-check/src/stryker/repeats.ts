import type { Cell } from '../behavioral/matrix.js';

/**
 * A test that seldom fails passes its unmutated runs. So a kill has to come twice where chance would do most harm, as
 * a criterion's first, and where it is most likely, in a test that waits for a timer or an answer.
 */
export class Repeats {
  readonly #criteriaOf: (test: number) => readonly string[];
  readonly #waits: (test: number) => boolean;
  readonly #proven = new Set<string>();

  constructor(
    criteriaOf: (test: number) => readonly string[],
    waits: (test: number) => boolean = () => false,
  ) {
    this.#criteriaOf = criteriaOf;
    this.#waits = waits;
  }

  /** Whether it would prove a criterion that nothing has proven yet. */
  isFirst({ test, kind }: Cell): boolean {
    return kind === 'asserted' && this.#criteriaOf(test).some((key) => !this.#proven.has(key));
  }

  /** Whether it has to come once more, after these results of the same mutant's other runs. */
  isDue(cell: Cell, others: readonly Cell[]): boolean {
    const failed = cell.kind === 'asserted' || (cell.kind === 'crashed' && !cell.onLoad);
    return (this.isFirst(cell) || (failed && this.#waits(cell.test))) && !isAmong(cell, others);
  }

  /** These results stand, and none of them is due. */
  accept(cells: readonly Cell[]): void {
    for (const { test } of cells.filter(({ kind }) => kind === 'asserted'))
      for (const key of this.#criteriaOf(test)) this.#proven.add(key);
  }
}

export function isAmong({ test, kind }: Cell, cells: readonly Cell[]): boolean {
  return cells.some((cell) => cell.test === test && cell.kind === kind);
}
