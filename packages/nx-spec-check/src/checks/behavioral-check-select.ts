import { planBehavioralCheck } from '../behavioral/plan.js';
import type { Selection } from '../behavioral/selection.js';
import type { Finding } from '../report/model.js';
import type { Manifest } from '../trace/model.js';
import { readOwnSpecs } from './spec-check-steps.js';
import type { Task } from './task.js';

export interface Selected {
  /** Absent when everything is judged. */
  readonly selection?: Selection;
  readonly notices?: readonly Finding[];
}

/** `feature` and `ac` come before `since`: who names a criterion wants its verdict, changed or not. */
export async function select(task: Task, manifest: Manifest): Promise<Selected> {
  const { since, feature, ac } = task.options;
  if (feature !== undefined || ac !== undefined) return selectNamed(task, manifest);
  if (since === undefined) return {};
  const { selectSince } = await import('./since.js');
  return { selection: await selectSince({ project: task.project, since, manifest }) };
}

export async function selectNamed(task: Task, manifest: Manifest): Promise<Selected> {
  const { feature, ac } = task.options;
  try {
    const plans = planBehavioralCheck(manifest, { feature, ac });
    return {
      selection: { criteria: plans.map(({ featureId, acName }) => ({ feature: featureId, id: acName })) },
    };
  } catch (error) {
    if (!task.hasCompany) throw error;
    // In a command on many projects the name need only be in one of them. This throws if it is in none.
    const others = await Promise.all((await task.members()).map(readOwnSpecs));
    const features = [manifest, ...others].flatMap((each) => each.features);
    planBehavioralCheck({ features, tests: [] }, { feature, ac });
    const message = `"${[feature, ac].filter(Boolean).join('/')}" is in another project, so nothing was checked here.`;
    return { selection: { criteria: [] }, notices: [{ code: 'not-selected', message }] };
  }
}
