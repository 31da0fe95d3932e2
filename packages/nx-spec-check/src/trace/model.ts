import type { Feature, CriterionRef } from '../spec/model.js';

export type TestStatus = 'passed' | 'failed' | 'skipped' | 'todo' | 'expected-failure';

/** What became of one test, as its runner or a JUnit report tells it. */
export interface TestOutcome {
  /** Relative to the workspace root, with `/`. Some JUnit dialects name no file. */
  readonly file?: string;
  readonly line?: number;
  /** Its position among all the tests of its file, in source order from 0. Only a runner knows it. */
  readonly index?: number;
  /** The enclosing describes, then its own title. */
  readonly titles: readonly string[];
  readonly status: TestStatus;
  /** The comments on it or on its describes that say what it validates. */
  readonly comments?: readonly string[];
}

/** The outcomes of one run or report, and what went wrong outside any test. */
export interface TestRun {
  readonly tests: readonly TestOutcome[];
  readonly faults: readonly RunFault[];
  /** In an incremental run: a digest of the files as they were when it began. */
  readonly basis?: string;
}

export interface RunFault {
  readonly kind: 'load-failed' | 'run-failed' | 'bad-report';
  readonly message: string;
  readonly fix?: string;
  readonly file?: string;
}

/** `<file>:<line>#<occurrence>`, where the occurrence tells apart the tests that share a line. */
export type TestId = string;

export interface CitingTest extends TestOutcome {
  readonly id: TestId;
  /** How many earlier tests of its file have the same titles. */
  readonly namesakes: number;
  readonly cites: readonly CriterionRef[];
}

/** What `spec-check` hands to `behavioral-check`: the specs, and the tests that cite them in source order. */
export interface Manifest {
  readonly features: readonly Feature[];
  readonly tests: readonly CitingTest[];
}
