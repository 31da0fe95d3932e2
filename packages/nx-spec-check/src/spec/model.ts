/** An ID that a spec defines. */
export interface Criterion {
  /** As the spec writes it, and unique in its feature. */
  readonly id: string;
  readonly line: number;
  readonly text: string;
  /** An optional criterion may go without a test. Once cited, it is judged like any other. */
  readonly required: boolean;
  /** Why mutation cannot judge this criterion, in the spec's words. */
  readonly waiver?: string;
}

/** One spec file. */
export interface Feature {
  readonly id: string;
  /** Relative to the workspace root, with `/`. */
  readonly spec: string;
  readonly draft: boolean;
  readonly criteria: readonly Criterion[];
  /** Paths and globs of the spec's Files section, relative to the workspace root. Empty without one. */
  readonly files: readonly string[];
}

/** Names a criterion across features. */
export interface CriterionRef {
  readonly feature: string;
  readonly id: string;
}
