import type { KilledMutantRunResult } from '@stryker-mutator/api/test-runner';
import type { Failure, Origin } from '../probe/failure.js';

const ASSERTION_MESSAGE = /AssertionError|ERR_ASSERTION|^(?:Error: )?expect(?:ed |\()/i;

export type Folders = Pick<Origin, 'root' | 'project'>;

/** A test or a hook that failed under a runner with no probe. */
export interface ForeignFailure {
  /** The runner's name for the test. A hook may have none. */
  readonly id?: string;
  /** Where it is known. */
  readonly status?: Failure['status'];
  /** It may have had more to do than checks. */
  readonly untidy: boolean;
  /** The tests that a failed hook runs for. */
  readonly hooked: readonly string[];
}

export interface ForeignFailures {
  /** In their order. */
  readonly failures: readonly ForeignFailure[];
  /** Something failed that a test had left running, so any failure may be its doing. */
  readonly stray?: boolean;
}

/** Stryker itself hands on only the message of the first failure. */
export function reportedFailures({ killedBy, failureMessage }: KilledMutantRunResult): ForeignFailures {
  const first = ASSERTION_MESSAGE.test(failureMessage) ? 'asserted' : 'crashed';
  const failures = [...new Set(killedBy)].map((id, at): ForeignFailure => ({
    id,
    status: at === 0 ? first : undefined,
    untidy: true,
    hooked: [],
  }));
  return { failures };
}
