export type RunnerName = 'vitest' | 'jest';

/** How a project's `test` target runs its tests. */
export interface TestSetup {
  readonly runner: RunnerName;
  /** Relative to the workspace root, like every path here; the root itself is `.`. */
  readonly cwd: string;
  /** Absent when the runner finds its own. */
  readonly configFile?: string;
  /** What else the target passes on the runner's command line. */
  readonly args?: readonly string[];
  /** What the target adds to the environment. */
  readonly env: Readonly<Record<string, string>>;
  /** The target starts a runner more than once, and this is only the first run. */
  readonly runsAgain?: true;
}

/** What the checks need to know of an Nx project. */
export interface ProjectFacts {
  /** Absolute. */
  readonly workspaceRoot: string;
  readonly name: string;
  readonly root: string;
  /** Absent when the project uses neither Vitest nor Jest. */
  readonly test?: TestSetup;
  /** The roots of the projects that it depends on, directly or not. */
  readonly dependencyRoots: readonly string[];
  /** The roots of all projects in the workspace, its own included. */
  readonly projectRoots: readonly string[];
}
