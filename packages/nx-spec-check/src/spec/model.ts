import type { Finding } from '../report/model.js';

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
  /** Present when tests cite it by name, as they do OpenSpec's scenarios. */
  readonly scenario?: Scenario;
}

export interface Scenario {
  readonly name: string;
  readonly requirement: string;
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
  /** Other names that a test may call it by, such as its title. */
  readonly aliases?: readonly string[];
  /** The IDs that are struck through. */
  readonly retired?: readonly string[];
  /** The user's pattern for IDs, which tests cite too. */
  readonly idPattern?: string;
}

/** The specs of one project or of the workspace root, and what is wrong with them. */
export interface Specs {
  readonly features: readonly Feature[];
  readonly findings: readonly Finding[];
  readonly notices?: readonly Finding[];
  /** The project that they were read for. */
  readonly projectRoot?: string;
}

/** Names a criterion across features. */
export interface CriterionRef {
  readonly feature: string;
  readonly id: string;
}
