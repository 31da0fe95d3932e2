import type { Cell } from '../behavioral/matrix.js';
import { isFailure } from '../behavioral/project-matrix.js';
import type { ActiveMutant } from './engine.js';

/** How often a kill has to come, if once is not enough. */
const TIMES = { usual: 2, erratic: 4 };

/** What one run of a mutant gave. */
export interface Showing {
  readonly mutant: ActiveMutant;
  readonly cells: readonly Cell[];
  /** The kills of its runs that were given up. */
  readonly earlier: readonly Cell[];
  /** Kills that have to come again for a reason of the caller's. */
  readonly unsure?: readonly Cell[];
}

/**
 * A test that seldom fails passes its unmutated runs. So a kill has to come again where chance would do most harm, as
 * a criterion's first, and where it is most likely: in a test that waits, or whose kill has once stayed away.
 */
export class Repeats {
  readonly #criteriaOf: (test: number) => readonly string[];
  readonly #waits: (test: number) => boolean;
  readonly #proven = new Set<string>();
  readonly #erratic = new Set<number>();

  constructor(
    criteriaOf: (test: number) => readonly string[],
    waits: (test: number) => boolean = () => false,
  ) {
    this.#criteriaOf = criteriaOf;
    this.#waits = waits;
  }

  /** Whether it is the first kill of a criterion in the mutant's file. */
  isFirst(mutant: ActiveMutant, cell: Cell): boolean {
    return this.#proofs(mutant, cell).some((proof) => !this.#proven.has(proof));
  }

  /** Whether each kill comes as often as it has to. If not, the mutant has to start over. */
  async recur(
    { mutant, cells, earlier, unsure = [] }: Showing,
    run: (tests: number[]) => Promise<Cell[]>,
  ): Promise<boolean> {
    for (const kill of earlier) if (!cells.some(same(kill))) this.#erratic.add(kill.test);
    const seen = [...earlier, ...cells];
    const isDue = (cell: Cell) => {
      const times = this.#times(mutant, cell);
      return times > 1 && seen.filter(same(cell)).length < times;
    };
    let due = cells.filter((cell) => unsure.includes(cell) || isDue(cell));
    while (due.length > 0) {
      const again = await run(due.map(({ test }) => test));
      if (!due.every((kill) => again.some(same(kill)))) return false;
      seen.push(...due);
      due = due.filter(isDue);
    }
    return true;
  }

  /** These results have recurred, and nothing will take them back. */
  accept(mutant: ActiveMutant, cells: readonly Cell[]): void {
    for (const proof of cells.flatMap((cell) => this.#proofs(mutant, cell))) this.#proven.add(proof);
  }

  /** They go by file, since a spec's Files section can take the kills in others out of a verdict. */
  #proofs({ fileName }: ActiveMutant, { test, kind }: Cell): string[] {
    return kind === 'asserted' ? this.#criteriaOf(test).map((key) => `${key}\n${fileName}`) : [];
  }

  #times(mutant: ActiveMutant, cell: Cell): number {
    if (!isFailure(cell)) return 1;
    if (this.#erratic.has(cell.test)) return TIMES.erratic;
    return this.isFirst(mutant, cell) || this.#waits(cell.test) ? TIMES.usual : 1;
  }
}

function same({ test, kind }: Cell): (other: Cell) => boolean {
  return (other) => other.test === test && other.kind === kind;
}
