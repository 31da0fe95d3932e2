import { stripVTControlCharacters } from 'node:util';
import type { MutantResult } from '@stryker-mutator/api/core';
import { compileCacheEnv } from '../compile-cache.js';
import { WORKER_NUMBER } from '../runners/protocol.js';
import { UserError } from '../user-error.js';
import type { Scratch } from '../workspace/mirror-scratch.js';
import type { ChildMessage, Order } from './child.js';
import { takeStrykerProcess } from './stryker-process.js';

export type Progress = (done: number, total: number) => void;

/** Has a Stryker process start its test runners while the mirror gets its last touches. */
export function startStryker(scratch: Scratch, order: Omit<Order, 'env'>) {
  const child = takeStrykerProcess();
  const temp = Object.fromEntries(['TMPDIR', 'TEMP', 'TMP'].map((name) => [name, scratch.temp]));
  const env = { ...process.env, ...temp, ...compileCacheEnv(), [WORKER_NUMBER]: undefined };
  scratch.adopt(child);
  child.send({ ...order, env } satisfies Order, () => {});
  let log = '';
  for (const stream of [child.stdout, child.stderr])
    stream?.on('data', (chunk: Buffer) => (log = (log + chunk.toString()).slice(0, 4000)));
  const outcome = Promise.withResolvers<Exclude<ChildMessage, { kind: 'progress' }>>();
  child.on('error', (error) => outcome.resolve({ kind: 'failed', message: error.message }));
  child.on('exit', (code, signal) =>
    outcome.resolve({ kind: 'failed', message: `Its process ended with ${signal ?? `code ${code}`}` }),
  );

  return async function run(onProgress?: Progress): Promise<readonly MutantResult[]> {
    child.on('message', (message: ChildMessage) => {
      if (message.kind === 'progress') onProgress?.(message.done, message.total);
      else outcome.resolve(message);
    });
    child.send('ready', () => {});
    const message = await outcome.promise;
    if (message.kind === 'done') return message.mutants;
    throw new UserError(
      'stryker-failed',
      scratch.scrub(`Stryker could not run: ${message.message}\n${causeIn(log)}`).trim(),
      'Mend the cause named above. If it is one source file, leave that out of "mutate" in the Stryker config.',
    );
  };
}

/** Stryker's log without its clock, process numbers and stacks. */
function causeIn(log: string): string {
  return stripVTControlCharacters(log)
    .split('\n')
    .filter((line) => !/^\s+at |Unexpected error occurred while running Stryker/.test(line))
    .map((line) => line.replace(/^\d\d:\d\d:\d\d \(\d+\) [A-Z]+ \w+ /, ''))
    .slice(0, 12)
    .join('\n');
}
