interface Doubt {
  /** Absent if the worker ended during the run. */
  readonly worker?: number;
  readonly tests: Set<number>;
}

/**
 * The kills of one file that were made in a used worker, where something left by an earlier mutant may be the cause.
 * A kill is cleared when its test next passes in that worker, with any mutant or none.
 */
export class Doubts {
  readonly #open = new Map<string, Doubt>();

  get mutants(): string[] {
    return [...this.#open.keys()];
  }

  has(mutant: string): boolean {
    return this.#open.has(mutant);
  }

  /** Replaces what was in doubt of an earlier run of this mutant. */
  raise(mutant: string, worker: number | undefined, tests: readonly number[]): void {
    if (tests.length > 0) this.#open.set(mutant, { worker, tests: new Set(tests) });
    else this.#open.delete(mutant);
  }

  clear(worker: number | undefined, passed: (test: number) => boolean): void {
    for (const [mutant, { tests }] of this.#in(worker)) {
      for (const test of tests) if (passed(test)) tests.delete(test);
      if (tests.size === 0) this.#open.delete(mutant);
    }
  }

  /** The tests that this worker could still clear, ascending. */
  testsIn(worker: number | undefined): number[] {
    return [...new Set(this.#in(worker).flatMap(([, { tests }]) => [...tests]))].sort((a, b) => a - b);
  }

  #in(worker: number | undefined): [string, Doubt][] {
    return worker === undefined ? [] : [...this.#open].filter(([, doubt]) => doubt.worker === worker);
  }
}
