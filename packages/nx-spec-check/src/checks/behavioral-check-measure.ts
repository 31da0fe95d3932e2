import type { Bar } from '../behavioral/judge-criterion.js';
import type { Matrix } from '../behavioral/matrix.js';
import { planBehavioralCheck } from '../behavioral/plan.js';
import { criterionKey, type Selection } from '../behavioral/selection.js';
import { DEFAULTS } from '../defaults.js';
import { WORKSPACE_PROJECT } from '../report/folders.js';
import type { Finding } from '../report/model.js';
import { renderPlans } from '../report/plans.js';
import type { Manifest } from '../trace/model.js';
import { loadBaseConfig, mutationScope } from './measure-config.js';
import { measure, type MeasureRequest } from './measure.js';
import { withProgress } from './progress.js';
import type { Task } from './task.js';

export function barOf({ options: { threshold = DEFAULTS.threshold, strict = false } }: Task): Bar {
  return { threshold, strict };
}

export function measureTask(
  task: Task,
  subject: Pick<MeasureRequest, 'manifest' | 'selection' | 'shard' | 'run'>,
): Promise<Matrix> {
  const { project } = task;
  const { strykerConfig, concurrency, engine, incremental, mutateDependencies, witnesses } = task.options;
  const settings = { strykerConfig, concurrency, engine, incremental, mutateDependencies, witnesses };
  return withProgress(project.name, (onProgress) =>
    measure({ ...settings, ...subject, project, onProgress }),
  );
}

/** Lists what a run would do, and gives the notice that none was made. */
export async function printPlans(
  { project, options }: Task,
  manifest: Manifest,
  selection?: Selection,
): Promise<Finding> {
  const scope =
    project.name === WORKSPACE_PROJECT
      ? undefined
      : await mutationScope(
          project,
          manifest,
          await loadBaseConfig(project, options.strykerConfig),
          options.mutateDependencies,
        );
  // Which criteria a change touches is known only once the tests have run.
  const chosen = selection && !selection.changes ? new Set(selection.criteria.map(criterionKey)) : undefined;
  const plans = planBehavioralCheck({ ...manifest, scope }).filter(
    ({ featureId, acName }) => chosen?.has(criterionKey({ feature: featureId, id: acName })) ?? true,
  );
  process.stdout.write(renderPlans(plans));
  return { code: 'plan-only', message: 'This is only a plan: no mutant was run, and nothing is proven.' };
}
