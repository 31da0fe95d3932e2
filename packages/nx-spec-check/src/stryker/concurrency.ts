import { availableParallelism } from 'node:os';
import { coreShare } from '../workspace/core-share.js';

const MAX_WORKERS = 8;
const RECOUNT_MS = 1000;

export function defaultConcurrency(): number {
  return Math.min(MAX_WORKERS, availableParallelism());
}

/** How many workers there may be in all, where some of those at work have tests that sleep. */
export function withRelief(workers: number): number {
  return Math.min(MAX_WORKERS, 2 * workers);
}

/**
 * How many workers may be at work at a given moment.
 * @param concurrency As Stryker takes it: a number, or a percentage of the cores.
 * @param neighbours Where to look for the runs to share the cores with, which come and go.
 */
export function workerLimit(concurrency: number | string = 1, neighbours?: string): () => number {
  const wanted =
    typeof concurrency === 'number' ? concurrency : (parseInt(concurrency) * availableParallelism()) / 100;
  const most = Math.max(1, Math.round(wanted) || 1);
  if (neighbours === undefined) return () => most;
  let counted = { at: -Infinity, share: 1 };
  return () => {
    const at = performance.now();
    if (at - counted.at > RECOUNT_MS) counted = { at, share: coreShare(neighbours) };
    return Math.min(most, counted.share);
  };
}
