import type { Cell } from '../behavioral/matrix.js';

/** A test that seldom fails passes its unmutated runs. So that chance proves no criterion, a first kill has to come twice. */
export class FirstKills {
  readonly #criteriaOf: (test: number) => readonly string[];
  /** The criteria that have such a kill. */
  readonly #proven = new Set<string>();

  constructor(criteriaOf: (test: number) => readonly string[]) {
    this.#criteriaOf = criteriaOf;
  }

  /** Whether the first kills among these cells all come again. If not, a third run has to decide. */
  async repeat(cells: readonly Cell[], runAgain: (tests: number[]) => Promise<Cell[]>): Promise<boolean> {
    const firsts = killers(cells).filter((test) =>
      this.#criteriaOf(test).some((key) => !this.#proven.has(key)),
    );
    if (firsts.length === 0) return true;
    const again = killers(await runAgain(firsts));
    const repeated = firsts.filter((test) => again.includes(test));
    for (const key of repeated.flatMap(this.#criteriaOf)) this.#proven.add(key);
    return repeated.length === firsts.length;
  }
}

function killers(cells: readonly Cell[]): number[] {
  return cells.flatMap(({ test, kind }) => (kind === 'asserted' ? test : []));
}
