// On 2 cores Vitest takes one file at a time. Much of a short file's time is its worker's start, while a core stands idle.
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { PoolOptions, PoolWorker, TestSpecification, Vitest } from 'vitest/node';
import { isAtLeast, isTooNew } from '../../supported-versions.js';
import { coreShare } from '../../workspace/core-share.js';
import { isCustom } from '../vitest/environments.js';
import { startsClean } from '../vitest/head-start.js';
import { isSerial } from '../vitest/serial.js';
import { Spare } from './vitest-spare.js';

type Api = typeof import('vitest/node');
type Fork = new (options: PoolOptions) => PoolWorker;

const POOL = 'relayed forks';
/** Vitest does not wait for a worker's end, so one that never ends must not hold up the run. */
const ENDING_MS = 5000;

/** Starts each file's worker while the file before runs. The files themselves still take turns. */
export class Relay {
  #next?: { readonly options: PoolOptions; readonly spare: Spare };
  #lastEnded?: Promise<unknown>;
  #filesLeft = 0;

  /** Becomes the pool of these files, if they would run one by one, each in a new process. */
  takeOver(files: readonly TestSpecification[]): void {
    const vitest = files[0]?.project.vitest;
    if (!vitest || files.length < 2 || !allowsRelay(vitest) || !files.every(runsAlone)) return;
    // Vite may have loaded this module, and would answer an import with a second Vitest.
    const { BaseSequencer, ForksPoolWorker } = createRequire(process.argv[1] ?? '')('vitest/node') as Api;
    // Another one may go by the name of the pool.
    if (vitest.config.sequence.sequencer !== BaseSequencer) return;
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

/** Vitest names the pool where a worker fails. */
export function asWithoutRelay(message: string): string {
  return message.replace(POOL, 'forks');
}

function allowsRelay(vitest: Vitest): boolean {
  // The messages between a pool and its workers are known for these versions only.
  const known = isAtLeast(vitest.version, '4.1') && !isTooNew('vitest', vitest.version);
  // Files that have to take turns share something, and may count on the pause that a worker's start puts between them.
  return known && process.features.require_module && !isSerial(vitest) && startsClean(vitest, []);
}

function runsAlone({ pool, project: { config, vitest } }: TestSpecification): boolean {
  // Vitest 4 leaves the number unset, unless the user gave one.
  const workers = config.maxWorkers || vitest.config.maxWorkers || availableParallelism() - 1;
  return pool === 'forks' && config.isolate && workers === 1;
}

function mayStartEarly({ project, environment: { name, options } }: PoolOptions): boolean {
  // An option such as jsdom's `html` can hold a script.
  const given = Object.values<object | undefined>(options ?? project.config.environmentOptions ?? {});
  const plain = given.flatMap((each) => Object.keys(each ?? {})).every((key) => key === 'url');
  return plain && !isCustom(name) && coreShare() > 1;
}
