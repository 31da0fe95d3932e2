interface Kills {
  readonly worker: number;
  readonly tests: Set<number>;
}

/**
 * The results of one file that came from a used worker, where something left by an earlier mutant may be the cause.
 * Only an unmutated run in that worker speaks for them, since a mutant can hide what was left.
 */
export class Doubts {
  readonly #kills = new Map<string, Kills>();
  /** The mutants since the last unmutated run, in the worker that ran the last of them. */
  #recent = { worker: 0, mutants: new Set<string>() };
  readonly #tainted = new Set<string>();

  /** @param test Asks about its kill alone. */
  has(mutant: string, test?: number): boolean {
    const kills = this.#kills.get(mutant);
    return kills !== undefined && (test === undefined || kills.tests.has(test));
  }

  /** Notes a mutant's run, and the tests whose kills are in doubt. */
  raise(mutant: string, worker: number, tests: readonly number[]): void {
    if (this.#recent.worker !== worker) this.#recent = { worker, mutants: new Set() };
    this.#recent.mutants.add(mutant);
    if (tests.length > 0) this.#kills.set(mutant, { worker, tests: new Set(tests) });
  }

  /** The mutant is being run again. */
  forget(mutant: string): void {
    this.#kills.delete(mutant);
    this.#tainted.delete(mutant);
  }

  /** These tests have passed unmutated. */
  passed(worker: number, passed: ReadonlySet<number>): void {
    for (const [mutant, { tests }] of this.#in(worker)) {
      for (const test of tests) if (passed.has(test)) tests.delete(test);
      if (tests.size === 0) this.#kills.delete(mutant);
    }
    this.#recent.mutants.clear();
  }

  /** A test has failed unmutated, which puts the recent survivors in doubt too. */
  failed(worker: number): void {
    if (this.#recent.worker === worker) for (const mutant of this.#recent.mutants) this.#tainted.add(mutant);
    this.#recent.mutants.clear();
  }

  /** The tests that this worker could still clear, once so many mutants wait for that. */
  due(worker: number | undefined, mutants: number): number[] {
    const doubts = this.#in(worker);
    return doubts.length < mutants ? [] : doubts.flatMap(([, { tests }]) => [...tests]);
  }

  /** Gives the mutants that have to run again, and forgets them. */
  take(): string[] {
    const mutants = [...new Set([...this.#kills.keys(), ...this.#tainted])];
    for (const mutant of mutants) this.forget(mutant);
    return mutants;
  }

  #in(worker: number | undefined): [string, Kills][] {
    return [...this.#kills].filter(([, doubt]) => doubt.worker === worker);
  }
}
