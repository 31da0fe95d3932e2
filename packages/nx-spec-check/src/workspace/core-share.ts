import { readdirSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';

/** This run's share of the cores, since Nx runs several projects at once. Each of them has a scratch folder. */
export function coreShare(temp = tmpdir()): number {
  const runs = readdirSync(temp).filter((name) => {
    const owner = /^nx-spec-check-(\d+)-/.exec(name)?.[1];
    try {
      return owner !== undefined && process.kill(Number(owner), 0);
    } catch {
      return false;
    }
  });
  return Math.max(1, Math.floor(availableParallelism() / Math.max(1, runs.length)));
}
