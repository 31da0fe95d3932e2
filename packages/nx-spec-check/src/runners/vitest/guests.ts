import { readFileSync, statSync } from 'node:fs';
import type { Vitest } from 'vitest/node';
import { WORKER_NUMBER, type Guest } from '../protocol.js';

/**
 * Vitest makes one run at a time, and a run lasts as long as our worker. So each further lane gets a view of it, with
 * a run, a pool and variables of its own. The projects, their plugins and the transformed modules are shared.
 */
export class Guests {
  readonly #vitest: Vitest;
  readonly #views = new Map<string, Vitest>();

  constructor(vitest: Vitest) {
    this.#vitest = vitest;
  }

  viewFor(guest: Guest): Vitest {
    const key = JSON.stringify(guest);
    const { config } = this.#vitest;
    const view =
      this.#views.get(key) ??
      (Object.create(this.#vitest, {
        config: { value: { ...config, env: { ...config.env, ...guest } } },
        pool: { writable: true },
        runningPromise: { writable: true },
      }) as Vitest);
    this.#views.set(key, view);
    return view;
  }
}

/** A config, or a file that it reads, may pick a port or a database by the worker's number. */
export function namesWorker(file: string): boolean {
  return (
    statSync(file, { throwIfNoEntry: false })?.isFile() === true && readFileSync(file).includes(WORKER_NUMBER)
  );
}
