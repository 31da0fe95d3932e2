import type { CriterionReport, Finding, MutantReport, Report } from '../report/model.js';
import type { Feature } from '../spec/model.js';
import { memoize } from '../trace/memoize.js';
import type { Manifest } from '../trace/model.js';
import { judgeCriterion, type Bar } from './judge-criterion.js';
import type { Matrix } from './matrix.js';
import { projectMatrix, type Column } from './project-matrix.js';
import { namedBy } from './scope.js';
import { reportMutant, totalsOf } from './score-mutants.js';
import { criterionKey, isChanged, type Selection } from './selection.js';

export interface JudgeOptions extends Bar {
  readonly selection?: Selection;
}

/** Adds to a `spec-check` report what the matrix says of each criterion, and of the project as a whole. */
export function judge(traced: Report, manifest: Manifest, matrix: Matrix, options: JudgeOptions): Report {
  const projection = projectMatrix(manifest.features, matrix);
  const findings = [...traced.findings];
  const notices = [...traced.notices, ...matrix.notices];
  const chosen = new Set(options.selection?.criteria.map(criterionKey));
  const binding = new Set<string>();

  const features = traced.features.map((feature) => ({
    ...feature,
    criteria: feature.criteria.map((criterion): CriterionReport => {
      const ref = { feature: feature.id, id: criterion.id };
      if (criterion.waived || criterion.status !== 'passed') return criterion;
      if (!feature.draft) binding.add(criterionKey(ref));
      const column = projection.column(ref);
      if (!isChecked(column, chosen.has(criterionKey(ref)), options.selection)) return criterion;
      const { fields, complaint } = judgeCriterion(criterion.id, column, matrix, options);
      const place = {
        feature: feature.id,
        criterion: criterion.id,
        file: feature.spec,
        line: criterion.line,
      };
      if (complaint) (feature.draft ? notices : findings).push({ ...complaint, ...place });
      return { ...criterion, checked: true, ...fields };
    }),
  }));

  const measured = matrix.mutants.filter(({ state }) => state !== 'unselected');
  const mutants = measured.map((mutant) => reportMutant(mutant, projection.meetingsOf(mutant)));
  // A root-level spec is judged in the merge, so its tests earn kills here but bring no mutants to account for.
  const reported = new Set(traced.features.map(({ id }) => id));
  const own = manifest.features.filter(({ id }) => reported.has(id));
  const named = isNamedBy(own.filter(({ draft }) => !draft));
  const accountable = mutants.filter(
    ({ reachedBy, file }) =>
      named(file) || reachedBy.length === 0 || reachedBy.some((ref) => binding.has(criterionKey(ref))),
  );
  const gate = options.selection
    ? changeGate(accountable, named, matrix.breakAt ?? options.threshold, options.selection)
    : projectGate(accountable, named, matrix.breakAt);
  findings.push(...gate.findings);
  notices.push(...gate.notices);

  const outcome = traced.outcome === 'error' ? 'error' : findings.length > 0 ? 'failed' : 'passed';
  return {
    ...traced,
    outcome,
    features,
    mutation: totalsOf(mutants, isNamedBy(own)),
    mutants,
    findings,
    notices,
  };
}

/** A verdict needs a criterion's whole reach. */
function isChecked({ tests, meetings }: Column, chosen: boolean, selection: Selection | undefined): boolean {
  if (meetings.some(({ mutant }) => mutant.state === 'unselected')) return false;
  if (!selection || chosen) return true;
  // A test that could not run has no known reach, so no change can be shown to leave it alone.
  return (
    selection.changes !== undefined &&
    (meetings.length > 0 ||
      tests.every(({ selected }) => selected) ||
      tests.some(({ health }) => health !== 'sound'))
  );
}

function isNamedBy(features: readonly Feature[]): (file: string) => boolean {
  const matchers = features.map(namedBy);
  return memoize((file) => matchers.some((names) => names(file)));
}

interface Gate {
  readonly findings: readonly Finding[];
  readonly notices: readonly Finding[];
}

const MORE_INPUTS = 'Add inputs that tell the surviving mutants apart, in tests that cite a criterion.';

function projectGate(mutants: readonly MutantReport[], named: (file: string) => boolean, breakAt = 0): Gate {
  const { score = 100 } = totalsOf(mutants, named);
  const message = `The tests that cite criteria have a mutation score of ${score}%, below "thresholds.break" of ${breakAt}%.`;
  return { findings: score < breakAt ? [{ code: 'low-score', message, fix: MORE_INPUTS }] : [], notices: [] };
}

function changeGate(
  mutants: readonly MutantReport[],
  named: (file: string) => boolean,
  bar: number,
  selection: Selection,
): Gate {
  const changed = mutants.filter(({ file, start }) => isChanged(selection, file, start.line));
  const { score = 100 } = totalsOf(changed, named);
  const first = changed.find(({ status }) => status === 'survived') ?? changed[0];
  const weak = {
    code: 'weak-change',
    message: `The changed lines have a mutation score of ${score}%, below ${bar}%.`,
    fix: MORE_INPUTS,
  };
  const unreached = Map.groupBy(
    changed.filter(({ status }) => status === 'no-coverage'),
    ({ file }) => file,
  );
  return {
    findings: score < bar ? [{ ...weak, file: first?.file, line: first?.start.line }] : [],
    notices: [...unreached].map(([file, [lead, ...rest]]) => ({
      code: 'unreached-change',
      message: `No criterion's tests reach this changed code (${rest.length + 1} ${rest.length === 0 ? 'mutant' : 'mutants'}).`,
      fix: 'Cite a criterion in a test of it, and add the criterion if the spec lacks one.',
      file,
      line: lead?.start.line,
    })),
  };
}
