import { hash } from 'node:crypto';
import type { FileBaseline } from './baseline.js';
import type { Run } from './bench.js';

/** Digests what the survey says of a trial in one file. Where that and the code that ran are the same, so is the result. */
export class Premises {
  readonly #file: string;
  readonly #tests: ReadonlyMap<number, string>;

  constructor({ size, isolated, reloads, residue, shared, loaded, tests }: FileBaseline) {
    const steps = Math.max(0, ...shared.map((each) => each.steps));
    this.#file = digest([size, isolated, reloads, residue, steps, loaded]);
    this.#tests = new Map(
      tests.map(({ index, values: { seen, volatile }, steps, waits }) => {
        const steady = seen.map((value, at) => volatile.includes(at) || value);
        return [index, digest([steady, steps, waits])];
      }),
    );
  }

  /** Both are positions in the file. A test that did not have to run had no say in the result. */
  of(reached: readonly number[], ran: readonly number[]): string {
    return digest([this.#file, reached, ran.map((index) => this.#tests.get(index))]);
  }
}

/** Whether a job can get what a function has worked out only by calling it, and not from the disk, a package or another job. */
export function keepsNothing(
  { coupled, reachesOut, residue, isolated, reloads }: FileBaseline,
  run?: Run,
): boolean {
  const inPackages = [residue, run?.result.residue].includes('unknown') && !isolated && !reloads;
  return !coupled && !reachesOut && !inPackages;
}

function digest(value: unknown): string {
  return hash('sha1', JSON.stringify(value), 'base64').slice(0, 12);
}
