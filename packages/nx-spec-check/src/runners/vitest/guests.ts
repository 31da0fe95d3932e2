import { readFileSync, statSync } from 'node:fs';
import type { Vitest } from 'vitest/node';
import { HOST_SETTINGS, WORKER_NUMBER, type Guest } from '../protocol.js';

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

/**
 * Whether the config holds for one worker only. It may pick a port or a database by the worker's number, or hand on a
 * copy of this process's variables, as `loadEnv` does.
 * @param files What it imports or reads.
 */
export function isForOneWorker(vitest: Vitest, files: readonly string[]): boolean {
  const handedOn = JSON.stringify(
    [vitest, ...vitest.projects].map(({ config, vite }) => [
      config.env,
      config.defines,
      vite.config.env,
      vite.config.define,
    ]),
  );
  const namesWorker = (file: string) =>
    statSync(file, { throwIfNoEntry: false })?.isFile() === true &&
    readFileSync(file).includes(WORKER_NUMBER);
  return [HOST_SETTINGS, WORKER_NUMBER].some((name) => handedOn.includes(name)) || files.some(namesWorker);
}
