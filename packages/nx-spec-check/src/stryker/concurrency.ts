import { availableParallelism } from 'node:os';
import { liveScratches } from '../workspace/mirror-scratch.js';

const MAX_WORKERS = 8;

/** This run's share of the cores, since Nx runs several projects at once. Each of them has a scratch folder. */
export function defaultConcurrency(): number {
  return Math.min(
    MAX_WORKERS,
    Math.max(1, Math.floor(availableParallelism() / Math.max(1, liveScratches()))),
  );
}
