import { runInNewContext } from 'node:vm';
import { LIMITS } from '../spec/limits.js';
import { UserError } from '../user-error.js';

/** Runs work that applies a user's `idPattern`, and ends it with an explanation if the pattern backtracks for ever. */
export function underPatternClock<T>(idPattern: string | undefined, lines: number, work: () => T): T {
  if (idPattern === undefined) return work();
  const timeout = Math.ceil(LIMITS.patternSeconds * 1000 + lines / 2);
  try {
    return runInNewContext('work()', { work }, { timeout }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new UserError(
      'bad-id-pattern',
      `"idPattern" ${idPattern} takes too long to match, and was stopped.`,
      'Remove any repetition inside a repetition, such as (a+)+.',
    );
  }
}
