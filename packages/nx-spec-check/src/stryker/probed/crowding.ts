import { availableParallelism, loadavg } from 'node:os';

const cores = availableParallelism();
let load = { at: -Infinity, factor: 1 };

/** How much slower than usual this machine is right now, so that other work does not turn into timeouts. */
export function crowding(): number {
  const at = performance.now();
  if (at - load.at > 1000) load = { at, factor: Math.min(8, Math.max(1, (loadavg()[0] ?? 0) / cores)) };
  return load.factor;
}
