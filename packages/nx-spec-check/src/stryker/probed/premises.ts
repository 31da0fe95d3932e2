import { hash } from 'node:crypto';
import type { FileBaseline } from './baseline.js';
import type { Run } from './bench.js';

/** Digests what the survey says of a trial in one file. Where that and the code that ran are the same, so is the result. */
export class Premises {
  readonly #file: string;
  readonly #tests: ReadonlyMap<number, string>;

  /** @param inputs What the file loads or reads. */
  constructor({ size, isolated, reloads, residue, shared, tests }: FileBaseline, inputs: readonly string[]) {
    const own = [...new Set(inputs)].filter((path) => !path.includes('node_modules')).sort();
    const steps = Math.max(0, ...shared.map((each) => each.steps));
    this.#file = digest([size, isolated, reloads, residue, steps, own]);
    this.#tests = new Map(
      tests.map(({ index, values, steps, waits }) => [index, digest([values, steps, waits])]),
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
