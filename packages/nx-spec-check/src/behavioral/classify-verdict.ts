import type { MutantResult } from '@stryker-mutator/api/core';
import { DEFAULTS } from '../defaults.js';
import type { Verdict } from '../report/model.js';
import type { Feature } from '../spec/model.js';
import { judgeCriterion } from './judge-criterion.js';
import type { Matrix } from './matrix.js';
import type { MutationPlan } from './plan.js';
import { projectMatrix } from './project-matrix.js';

/** The reason that the plugin gives Stryker for a kill in which no assertion failed. */
export const CRASH_REASON = 'It crashed the tests, and no assertion failed';

export interface AcVerdict {
  readonly featureId: string;
  readonly acName: string;
  readonly verdict: Verdict;
  /** Of the mutants given, those that the plan's tests reach. */
  readonly mutants: readonly MutantResult[];
  /** 0 to 1. */
  readonly killRate: number;
}

/** With the whole matrix, the verdict is the one that `behavioral-check` gives. */
export interface WholeMatrix {
  readonly matrix: Matrix;
  readonly features: readonly Feature[];
  readonly threshold?: number;
  readonly strict?: boolean;
}

/** Judges one plan from Stryker's results by the Own rule: what its tests kill, over what they reach. */
export function classifyVerdict(
  plan: MutationPlan,
  results: readonly MutantResult[],
  whole?: WholeMatrix,
): AcVerdict {
  const { featureId, acName } = plan;
  const own = new Set(plan.testFilter);
  const byOwn = (tests: readonly string[] = []) => tests.some((id) => own.has(id));
  const mutants = results.filter(({ coveredBy, killedBy }) => byOwn(coveredBy) || byOwn(killedBy));
  if (whole) {
    const { matrix, features, threshold = DEFAULTS.threshold, strict = false } = whole;
    const column = projectMatrix(features, matrix).column({ feature: featureId, id: acName });
    const { verdict, killRate } = judgeCriterion(acName, column, matrix, { threshold, strict }).fields;
    return { featureId, acName, verdict, mutants, killRate };
  }

  const valid = mutants.filter(
    ({ status }) => status === 'Killed' || status === 'Survived' || status === 'Timeout',
  );
  const killed = valid.filter(({ status, killedBy }) => status === 'Killed' && byOwn(killedBy));
  // A timeout names no test, so it is the plan's only when no other test ran.
  const timedOut = valid.filter(
    ({ status, coveredBy = [] }) => status === 'Timeout' && coveredBy.every((id) => own.has(id)),
  );
  const killRate = valid.length === 0 ? 0 : (killed.length + timedOut.length) / valid.length;
  const verdict = (): Verdict => {
    if (mutants.length === 0) return 'no-coverage';
    if (valid.length === 0 || valid.some(({ testsCompleted }) => testsCompleted === 0)) return 'inconclusive';
    if (killed.length === 0 && timedOut.length > 0) return 'timed-out';
    const asserted = killed.some(({ statusReason }) => statusReason !== CRASH_REASON);
    return asserted && killRate * 100 >= DEFAULTS.threshold ? 'killed' : 'survived';
  };
  return { featureId, acName, verdict: verdict(), mutants, killRate };
}

/** The verdicts as `matrix[featureId][acName]`. */
export function aggregateByAc(verdicts: readonly AcVerdict[]): Record<string, Record<string, AcVerdict>> {
  const features = [...Map.groupBy(verdicts, ({ featureId }) => featureId)];
  return Object.fromEntries(
    features.map(([id, all]) => [id, Object.fromEntries(all.map((verdict) => [verdict.acName, verdict]))]),
  );
}
