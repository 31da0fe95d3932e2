import type { Vitest } from 'vitest/node';

/** Whether the user has asked for one file at a time. */
export function isSerial(vitest: Vitest): boolean {
  return [vitest, ...vitest.projects].some(({ config }) => saysSerial(config));
}

/** Vitest 5 fills in a default number of workers, which is 1 on a small machine. */
function saysSerial(config: {
  fileParallelism?: boolean;
  maxWorkers?: unknown;
  providedOptions?: { maxWorkers?: boolean };
  /** Vitest 3. */
  poolOptions?: { forks?: { singleFork?: boolean }; threads?: { singleThread?: boolean } };
}): boolean {
  return (
    config.fileParallelism === false ||
    Boolean(config.poolOptions?.forks?.singleFork || config.poolOptions?.threads?.singleThread) ||
    (config.maxWorkers === 1 && config.providedOptions?.maxWorkers !== false)
  );
}
