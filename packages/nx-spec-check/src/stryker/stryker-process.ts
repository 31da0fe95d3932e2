import { fork, type ChildProcess } from 'node:child_process';
import { compileCacheEnv } from '../compile-cache.js';
import { quickStartFlags } from '../quick-start.js';

let waiting: ChildProcess | undefined;

/** Has Stryker load on another core while `work` finds out what there is to mutate, if anything. */
export async function withStrykerLoading<T>(work: () => Promise<T>): Promise<T> {
  const child = (waiting ??= start());
  try {
    return await work();
  } finally {
    if (waiting === child) {
      waiting = undefined;
      child.kill('SIGKILL');
    }
  }
}

/** A process that loads Stryker and waits for its order. It ends with this process if none comes. */
export function takeStrykerProcess(): ChildProcess {
  const child = waiting?.connected ? waiting : start();
  waiting = undefined;
  return child;
}

function start(): ChildProcess {
  return fork(new URL('./child.js', import.meta.url), {
    // A process group of its own, so that all it starts can be ended at once.
    detached: process.platform !== 'win32',
    execArgv: quickStartFlags(),
    env: { ...process.env, ...compileCacheEnv() },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    // One that could not start is not connected.
  }).on('error', () => {});
}
