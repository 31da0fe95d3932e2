import type { BehavioralCheckOptions } from '../executors/behavioral-check/schema.js';
import type { ProjectFacts } from '../workspace/model.js';

type Loose = 'specs' | 'junit' | 'since' | 'feature' | 'ac';

/** The options of both targets, in one spelling each. */
export interface CheckOptions extends Readonly<Omit<BehavioralCheckOptions, Loose>> {
  readonly specs?: readonly string[];
  readonly junit?: readonly string[];
  readonly since?: string;
  readonly feature?: string;
  readonly ac?: string;
}

/** Where a project's specs are. `specs` names files, and `found` lists those in the usual places. */
export interface SpecSources {
  readonly specs?: readonly string[];
  readonly found?: readonly string[];
  readonly idPattern?: string;
}

/** A project that has the checks. */
export interface Member {
  readonly project: ProjectFacts;
  readonly sources: SpecSources;
}

/** One run of a target, with what it needs to know of Nx. */
export interface Task extends Member {
  readonly options: CheckOptions;
  readonly rootSources: SpecSources;
  /** Whether it was inferred for one shard, and so has no report of its own. */
  readonly isShardTarget: boolean;
  /** Whether the command checks other projects too. */
  readonly hasCompany: boolean;
  /** The projects that have the checks, without the one for the whole workspace. */
  members(): Promise<Member[]>;
  /** Whether Nx has just run or restored a project's target, so that its outputs are current. */
  follows(project: string, target: string): boolean;
  /** Throws unless Nx's hash of this task covers the commit that `since` stands for. */
  assertHashed(since: string): void;
}
