import type { CriterionRef } from '../spec/model.js';
import type { TestId, TestStatus } from '../trace/model.js';

/** The content of `report.json`. Paths are relative to the workspace root; lines and columns count from 1. */
export interface Report {
  readonly schemaVersion: 1;
  readonly outcome: 'passed' | 'failed' | 'error';
  readonly project?: string;
  readonly target?: 'spec-check' | 'behavioral-check';
  /** The git ref that the run was compared with. Mutation then covers only what changed. */
  readonly since?: string;
  readonly features: readonly FeatureReport[];
  readonly mutation?: MutationTotals;
  readonly mutants?: readonly MutantReport[];
  /** Each of these fails the run. */
  readonly findings: readonly Finding[];
  /** Worth knowing, never failing. */
  readonly notices: readonly Finding[];
}

export interface Finding {
  readonly code: string;
  /** What is wrong. */
  readonly message: string;
  /** What to do about it. */
  readonly fix?: string;
  readonly feature?: string;
  readonly criterion?: string;
  readonly file?: string;
  readonly line?: number;
  /** On a notice that would be a finding: the baseline lists it, or a reviewer accepted it. */
  readonly excused?: 'baseline' | 'accepted';
}

export interface FeatureReport {
  readonly id: string;
  readonly spec: string;
  readonly draft: boolean;
  readonly criteria: readonly CriterionReport[];
}

export type CriterionStatus = 'passed' | 'failing' | 'skipped' | 'untested';
export type Verdict = 'killed' | 'survived' | 'timed-out' | 'no-coverage' | 'inconclusive';
export type Rule = 'evidence' | 'shared' | 'own';

export interface CriterionReport {
  readonly id: string;
  readonly line: number;
  readonly text: string;
  readonly required: boolean;
  readonly status: CriterionStatus;
  readonly tests: readonly TestReport[];
  /** Whether mutation judged it. The fields from `verdict` on are present only then. */
  readonly checked: boolean;
  readonly waived: boolean;
  readonly waiver?: string;
  readonly baselined: boolean;
  readonly verdict?: Verdict;
  readonly rule?: Rule;
  /** 0 to 1: killed by its tests over reached by its tests. */
  readonly killRate?: number;
  /** 0 to 100: what the threshold is held against. */
  readonly score?: number;
  /** The mutants that its tests reach, by what the tests did. */
  readonly cells?: CellCounts;
  /** The mutants that count against it, the most telling first. */
  readonly survivors?: readonly Survivor[];
}

export interface TestReport {
  readonly id: TestId;
  /** The describes and the title, joined with ` > `. */
  readonly title: string;
  readonly file?: string;
  readonly line?: number;
  readonly status: TestStatus;
}

export interface CellCounts {
  readonly asserted: number;
  readonly crashed: number;
  readonly timedOut: number;
  readonly missed: number;
  readonly unseen: number;
}

export interface Survivor {
  /** The `id` of an entry in the report's `mutants`. */
  readonly mutant: string;
  /** Present when the mutant was missed: this test saw another value and still passed. */
  readonly witness?: Witness;
}

export interface Witness {
  readonly test: TestId;
  /** Both are absent when the user switched witnesses off. */
  readonly before?: string;
  readonly after?: string;
}

export interface MutationTotals {
  readonly total: number;
  readonly killed: number;
  readonly survived: number;
  readonly timedOut: number;
  readonly noCoverage: number;
  readonly errors: number;
  readonly ignored: number;
  /** Absent when no mutant counts towards it. */
  readonly score?: number;
}

export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A change to the source, named by file, range and replacement. */
export interface Mutant {
  readonly id: string;
  readonly file: string;
  readonly start: Position;
  /** Just past the last character. */
  readonly end: Position;
  readonly mutator: string;
  /** The source lines from `start.line` to `end.line`, joined with `\n`, as far as 200 characters from the mutant. */
  readonly lines: string;
  /** Where `lines` begins, if not at the start of its line. */
  readonly firstColumn?: number;
  readonly replacement: string;
}

export interface MutantReport extends Mutant {
  readonly status: 'killed' | 'survived' | 'timed-out' | 'no-coverage' | 'error' | 'ignored';
  /** Why it was ignored, or what the error was. */
  readonly reason?: string;
  readonly reachedBy: readonly CriterionRef[];
  readonly killedBy: readonly CriterionRef[];
  /** A survivor that no criterion missed is unseen: it needs another input, or is equivalent. */
  readonly missedBy: readonly CriterionRef[];
}
