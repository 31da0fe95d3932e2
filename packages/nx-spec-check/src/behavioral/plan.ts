import { isCalled } from '../spec/feature-name.js';
import { idKey } from '../spec/ids.js';
import type { Feature } from '../spec/model.js';
import { memoize } from '../trace/memoize.js';
import type { CitingTest, Manifest, TestId } from '../trace/model.js';
import { UserError } from '../user-error.js';
import type { Matrix } from './matrix.js';
import { featureScope, fileOf } from './scope.js';
import { criterionKey } from './selection.js';

export interface PlanningManifest extends Manifest {
  /** The files or ranges that may be mutated. */
  readonly scope?: readonly string[];
  /** From an earlier run on the same code. It narrows each plan to the files that its tests reach. */
  readonly matrix?: Matrix;
}

export interface MutationPlan {
  readonly featureId: string;
  readonly acName: string;
  readonly mutate: readonly string[];
  readonly testFiles: readonly string[];
  /** The tests that cite the criterion and passed. */
  readonly testFilter: readonly TestId[];
  readonly tests: readonly CitingTest[];
}

export interface PlanFilter {
  readonly feature?: string;
  readonly ac?: string;
}

/** One plan for each criterion that is required or cited, and not waived. */
export function planBehavioralCheck(
  manifest: PlanningManifest,
  { feature: featureId, ac }: PlanFilter = {},
): MutationPlan[] {
  const exact = manifest.features.filter(({ id }) => featureId === undefined || id === featureId);
  const features =
    exact.length > 0 ? exact : manifest.features.filter((each) => isCalled(each, featureId ?? ''));
  if (features.length === 0 && featureId !== undefined)
    throw unknown(
      'feature',
      featureId,
      manifest.features.map(({ id }) => id),
    );
  const isChosen = (id: string) => ac === undefined || idKey(id) === idKey(ac);
  const ids = features.flatMap(({ criteria }) => criteria.map(({ id }) => id));
  if (ac !== undefined && !ids.some(isChosen)) throw unknown('criterion', ac, ids);

  const passed = manifest.tests.filter(({ status }) => status === 'passed');
  const citing = Map.groupBy(
    passed.flatMap((test) => test.cites.map((ref) => ({ ref, test }))),
    ({ ref }) => criterionKey(ref),
  );
  return features.flatMap((feature) => {
    const mutateOf = narrowing(manifest, feature);
    return feature.criteria.flatMap(({ id, required, waiver }) => {
      const tests = citing.get(criterionKey({ feature: feature.id, id }))?.map(({ test }) => test) ?? [];
      if (!isChosen(id) || waiver !== undefined || (!required && tests.length === 0)) return [];
      const testFilter = tests.map((test) => test.id);
      const testFiles = [...new Set(tests.flatMap(({ file }) => file ?? []))];
      return {
        featureId: feature.id,
        acName: id,
        mutate: mutateOf(testFilter),
        testFiles,
        testFilter,
        tests,
      };
    });
  });
}

/** What there is to mutate for some of a feature's tests. */
function narrowing(
  { scope, matrix }: PlanningManifest,
  feature: Feature,
): (tests: readonly TestId[]) => string[] {
  const inScope = memoize(featureScope(feature));
  const entries = scope?.filter((entry) => inScope(fileOf(entry))) ?? [...feature.files];
  return (tests) => {
    if (!matrix) return [...entries];
    const reaches = (at: number) => tests.includes(matrix.tests[at]?.id ?? '');
    const reached = new Set(
      matrix.mutants
        .filter((mutant) => inScope(mutant.file) && mutant.reached.some(reaches))
        .map(({ file }) => file),
    );
    return scope ? entries.filter((entry) => reached.has(fileOf(entry))) : [...reached];
  };
}

function unknown(kind: string, name: string, known: readonly string[]): UserError {
  const choices = [...new Set(known)].slice(0, 20).join(', ');
  return new UserError(`unknown-${kind}`, `No ${kind} is called "${name}".`, `Choose one of: ${choices}.`);
}
