// The entry of the process in which Stryker runs, since it sets the exit code and writes to stdout.
import { flushCompileCache } from 'node:module';
import type { MutantResult, PartialStrykerOptions } from '@stryker-mutator/api/core';
import { Stryker } from '@stryker-mutator/core';
import { messageOf } from '../message-of.js';

export type ChildMessage =
  | { readonly kind: 'progress'; readonly done: number; readonly total: number }
  | { readonly kind: 'done'; readonly mutants: readonly MutantResult[] }
  | { readonly kind: 'failed'; readonly message: string };

async function run(config: PartialStrykerOptions): Promise<ChildMessage> {
  try {
    return { kind: 'done', mutants: await new Stryker(config).runMutationTest() };
  } catch (error) {
    return { kind: 'failed', message: messageOf(error) };
  }
}

// This process is ended by a signal, which would leave the cache unwritten.
flushCompileCache();
process.once(
  'message',
  (config: PartialStrykerOptions) => void run(config).then((message) => process.send?.(message)),
);
