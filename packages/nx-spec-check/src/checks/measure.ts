import type { Matrix, Shard } from '../behavioral/matrix.js';
import { fileOf, namedBy } from '../behavioral/scope.js';
import type { Selection } from '../behavioral/selection.js';
import type { Progress } from '../stryker/run-stryker.js';
import type { Manifest, TestRun } from '../trace/model.js';
import type { ProjectFacts } from '../workspace/model.js';
import { loadBaseConfig, mutationScope } from './measure-config.js';
import { measureIncrementally } from './measure-incremental.js';
import { measureInMirror } from './measure-mirror.js';
import { chooseRunner } from './measure-runner.js';

export interface MeasureRequest {
  readonly project: ProjectFacts;
  readonly manifest: Manifest;
  /** Relative to the workspace root. */
  readonly strykerConfig?: string;
  readonly concurrency?: number;
  readonly engine?: 'auto' | 'stock';
  readonly incremental?: boolean;
  /** The run that the manifest was traced from. With it, the next incremental `spec-check` runs fewer tests. */
  readonly run?: TestRun;
  readonly shard?: Shard;
  readonly selection?: Selection;
  readonly mutateDependencies?: boolean;
  readonly witnesses?: boolean;
  readonly onProgress?: Progress;
}

/** Runs Stryker on a mirror of the project, and gives what each citing test did with each mutant. */
export async function measure(request: MeasureRequest): Promise<Matrix> {
  const { project, manifest, shard, selection } = request;
  const baseConfig = await loadBaseConfig(project, request.strykerConfig);
  const scope = await mutationScope(project, manifest, baseConfig, request.mutateDependencies);
  const tests = manifest.tests.filter(({ status }) => status === 'passed');
  const breakAt = baseConfig.thresholds?.break ?? undefined;
  // A file that a spec names counts against the score, even where no test runs.
  const owed = manifest.features.some((feature) => scope.map(fileOf).some(namedBy(feature)));
  if (tests.length === 0 && !(owed && project.test))
    return { tests: [], mutants: [], notices: [], breakAt, shard };
  const runner = chooseRunner(project, baseConfig, request.engine);

  const incremental = request.incremental && !shard && !selection;
  const whole = { ...request, tests, scope, baseConfig, runner, incremental };
  const matrix = incremental ? await measureIncrementally(whole) : (await measureInMirror(whole)).matrix;
  return { ...matrix, notices: [...runner.notices, ...matrix.notices], breakAt, shard };
}
