// Where Vitest takes one file at a time, much of a short file's time is its worker's start, while a core stands idle.
import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { PoolOptions, PoolWorker, TestSpecification } from 'vitest/node';
import { isAtLeast, isTooNew } from '../../supported-versions.js';
import { coreShare } from '../../workspace/core-share.js';
import { resolveFrom } from '../installed.js';
import { startsClean } from '../vitest/head-start.js';
import { Spare } from './vitest-spare.js';

type Fork = new (options: PoolOptions) => PoolWorker;

const POOL = 'relayed forks';
/** Vitest does not wait for a worker's end, so one that lingers holds up the next only about as long as a start would. */
const ENDING_MS = 1000;

/** Starts each file's worker while the file before runs. The files themselves still take turns. */
export class Relay {
  #next?: { readonly options: PoolOptions; readonly spare: Spare };
  #lastEnded?: Promise<unknown>;
  #filesLeft = 0;

  /** Becomes the pool of these files, if they would run one by one, each in a new process. */
  async takeOver(files: readonly TestSpecification[]): Promise<void> {
    if (files.length < 2 || !files.every(canRelay)) return;
    const running = pathToFileURL(resolveFrom(dirname(process.argv[1] ?? ''), 'vitest/node'));
    const { ForksPoolWorker } = (await import(running.href)) as { ForksPoolWorker: Fork };
    this.#filesLeft = files.length;
    const createPoolWorker = (options: PoolOptions) => this.#workerFor(options, ForksPoolWorker);
    for (const file of files) {
      // The config goes on naming the pool that the user chose.
      Object.assign(file, { pool: POOL });
      Object.assign(file.project.config, { poolRunner: { name: POOL, createPoolWorker } });
    }
  }

  /** Ends the worker that waits, if there is one. */
  async close(): Promise<void> {
    await this.#claim();
  }

  #workerFor(options: PoolOptions, Fork: Fork): PoolWorker {
    const listeners: ((message: unknown) => void)[] = [];
    let worker = new Fork(options);
    let spare: Spare | undefined;
    return {
      name: worker.name,
      cacheFs: worker.cacheFs,
      start: async () => {
        spare = await this.#claim(options);
        if (spare) worker = spare.worker;
        else await worker.start();
        this.#lastEnded = new Promise((resolve) => worker.on('exit', resolve));
      },
      send: (request) => {
        if (request.type !== 'start') return worker.send(request);
        if (!spare) worker.send(request);
        for (const message of spare?.takeMessages() ?? [])
          for (const listener of listeners) listener(message);
        if (--this.#filesLeft > 0 && mayStartEarly(options))
          this.#next = { options, spare: new Spare(new Fork(options), request) };
      },
      on: (event, listener) => {
        if (event === 'message') listeners.push(listener);
        worker.on(event, listener);
      },
      off: (event, listener) => worker.off(event, listener),
      deserialize: (data) => worker.deserialize(data),
      stop: () => worker.stop(),
    };
  }

  /** Gives the worker that waits if it is the one wanted, and else ends it. */
  async #claim(wanted?: PoolOptions): Promise<Spare | undefined> {
    if (!this.#next) return undefined;
    const { options, spare } = this.#next;
    this.#next = undefined;
    if (options.project !== wanted?.project || !isDeepStrictEqual(options.environment, wanted.environment)) {
      await spare.discard();
      return undefined;
    }
    // The last file may have left a port open, which its worker's end frees.
    await Promise.race([this.#lastEnded, setTimeout(ENDING_MS, undefined, { ref: false })]);
    return (await spare.isAlive()) ? spare : undefined;
  }
}

function canRelay({ pool, project: { config, vitest } }: TestSpecification): boolean {
  // The messages between a pool and its workers are known for these versions only.
  if (!isAtLeast(vitest.version, '4.1') || isTooNew('vitest', vitest.version)) return false;
  // Vitest 4 leaves the number unset, unless the user gave one.
  const workers = config.maxWorkers || vitest.config.maxWorkers || availableParallelism() - 1;
  return pool === 'forks' && config.isolate && workers === 1;
}

function mayStartEarly({ project, environment }: PoolOptions): boolean {
  return startsClean(project.vitest, [environment.name]) && coreShare() > 1;
}
