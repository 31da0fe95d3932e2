import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ResolvedConfig, TestSpecification } from 'vitest/node';
import { link, socketAddress } from '../link.js';
import { isCustom, pragmasOf } from '../vitest/environments.js';
import { OUTCOMES_FILE, TURNS_SOCKET } from './raw-run.js';
import { Turns } from './turns.js';

/** A worker whose environment fails to load never asks for its turn. */
const PATIENCE_MS = 5000;

/**
 * Where Vitest runs one file at a time, as it does on two cores, much of the time goes into starting each file's worker.
 * This has the next worker start on an idle core, and wait until the one before it has gone.
 */
export function startWorkersAhead(files: readonly TestSpecification[]): void {
  const [config, other] = new Set(files.map(({ project }) => project.config));
  if (!config || other || files.length < 2 || !leavesCoreIdle(config) || !startsPlainly(config, files))
    return;
  const address = socketAddress(dirname(process.env[OUTCOMES_FILE] ?? ''), randomUUID().slice(0, 8));
  const turns = new Turns(PATIENCE_MS);
  const admit = (worker: Socket) => {
    const gone = new Promise((resolve) => worker.unref().on('close', resolve));
    const send = link(worker, (number) => turns.join(Number(number), () => (send({}), gone)));
  };
  createServer(admit).listen(address).unref();
  process.env[TURNS_SOCKET] = address;
  const wait = fileURLToPath(new URL('./vitest-wait.js', import.meta.url)).replaceAll('\\', '/');
  Object.assign(config, { maxWorkers: 2, setupFiles: [wait, ...config.setupFiles] });
}

/** A number of workers that the user chose stands. Only Vitest 5 tells that from its own default. */
function leavesCoreIdle(config: { maxWorkers: number; providedOptions?: { maxWorkers?: boolean } }): boolean {
  return (
    config.maxWorkers === 1 && config.providedOptions?.maxWorkers === false && availableParallelism() > 1
  );
}

/** Whether each file gets a process in which nothing of the user's acts before the first set-up file. */
function startsPlainly(config: ResolvedConfig, files: readonly TestSpecification[]): boolean {
  const { pool, isolate, sequence, execArgv, runner, browser, typecheck, environment } = config;
  const pragmas = () => files.flatMap(({ moduleId }) => pragmasOf(readFileSync(moduleId, 'utf8')));
  return (
    pool === 'forks' &&
    isolate &&
    sequence.setupFiles !== 'parallel' &&
    !(execArgv.length > 0 || runner || browser.enabled || typecheck.enabled || config.detectAsyncLeaks) &&
    ![{ environment }, ...pragmas()].some((each) => each.environment && isCustom(each.environment))
  );
}
