import fs from 'node:fs';
import type { Observation } from './protocol.js';

// Taken now, since a test may replace them.
const { closeSync, ftruncateSync, openSync, readFileSync, writeSync } = fs;
const { stringify } = JSON;

/** Emptying the file after each job would cost more than all the notes in it. */
const MAX_BYTES = 2 ** 16;

/** How far a job has come. */
export interface Progress {
  readonly entries: number;
  /** The tests under way. There are none while the file loads. */
  readonly tests?: readonly number[];
  readonly done: readonly Observation[];
}

/**
 * A file in which a probe notes each test before it begins. A message would wake the supervisor every time; this is
 * read only when a job takes long, or its worker dies.
 */
export class Journal {
  readonly #file: number;
  #size = 0;

  constructor(path: string) {
    this.#file = openSync(path, 'w');
  }

  note(tests: readonly number[], done: readonly Observation[]): void {
    this.#size += writeSync(this.#file, `${stringify({ tests, done })}\n`, this.#size);
  }

  /** A reader starts after the last blank line. */
  endJob(): void {
    if (this.#size > MAX_BYTES) ftruncateSync(this.#file, (this.#size = 0));
    else this.#size += writeSync(this.#file, '\n', this.#size);
  }

  close(): void {
    closeSync(this.#file);
  }
}

export function readJournal(path: string): Progress {
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  const entries = lines
    .slice(lines.lastIndexOf('') + 1)
    .map((line) => JSON.parse(line) as Omit<Progress, 'entries'>);
  return { entries: entries.length, tests: entries.at(-1)?.tests, done: entries.flatMap(({ done }) => done) };
}
