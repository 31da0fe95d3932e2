import type { Shard } from '../behavioral/matrix.js';
import type { Selection } from '../behavioral/selection.js';
import type { CitingTest } from '../trace/model.js';

export const RUNNER_NAME = 'nx-spec-check';
export const PLUGIN_URL = new URL('./plugin.js', import.meta.url).href;
/** The first of these in a project's folder is its Stryker config, for the run and for the guard alike. */
export const CONFIG_NAMES = ['stryker.config', 'stryker.conf', '.stryker.config', '.stryker.conf'].flatMap(
  (name) => ['json', 'js', 'mjs', 'cjs'].map((extension) => `${name}.${extension}`),
);

/** The `specCheck` section of a Stryker config. Paths are relative to `root`. */
export interface PluginSettings {
  /** `vitest`, `jest` or the name of another Stryker runner. */
  readonly runner: string;
  readonly tests: readonly CitingTest[];
  /** The base config's `timeoutMS`, which the plugin holds each test to. */
  readonly timeoutMS: number;
  readonly stock?: boolean;
  readonly incremental?: boolean;
  /** Absolute. Where Stryker runs, unless given. */
  readonly root?: string;
  readonly project?: string;
  readonly cwd?: string;
  readonly args?: readonly string[];
  readonly configFile?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** The real workspace, when `root` is its mirror. */
  readonly origin?: string;
  /** Where the plugin leaves what Stryker's results cannot carry. */
  readonly channel?: string;
  readonly mutated?: readonly string[];
  readonly selection?: Selection;
  readonly shard?: Shard;
}
