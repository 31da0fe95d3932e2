import { judgeCriterion } from '../../../packages/nx-spec-check/dist/behavioral/judge-criterion.js';
import { mergeProjects } from '../../../packages/nx-spec-check/dist/behavioral/merge-matrices.js';
import { projectMatrix } from '../../../packages/nx-spec-check/dist/behavioral/project-matrix.js';
import { counted, scoreBy } from '../../../packages/nx-spec-check/dist/behavioral/rules.js';

export const RULES = ['Own', 'Shared', 'Evidence'];
const BAR = { threshold: 80, strict: false };

/** For a criterion's ID, which of the rules flag it. Evidence stands for the product's verdict. */
export function flagsIn([feature], matrix) {
  const projection = projectMatrix([feature], matrix);
  return (id) => {
    const column = projection.column({ feature: feature.id, id });
    const fails = (rule) => scoreBy(rule, counted(column)).score < BAR.threshold;
    const { verdict } = judgeCriterion(id, column, matrix, BAR).fields;
    return { Own: fails('own'), Shared: fails('shared'), Evidence: verdict !== 'killed' };
  };
}

/** The matrix of a suite in which one criterion alone was weakened. A test's cells do not rest on other tests. */
export function splice(untouched, weakened, id) {
  const cites = (test) => test.cites.some((ref) => ref.id === id);
  const others = only(untouched, (test) => !cites(test));
  const own = only(weakened, cites);
  return mergeProjects([
    others,
    { ...own, tests: own.tests.map((test) => ({ ...test, id: `${test.id} weakened` })) },
  ]);
}

function only(matrix, keeps) {
  const kept = matrix.tests.flatMap((test, at) => (keeps(test) ? at : []));
  const positions = new Map(kept.map((at, position) => [at, position]));
  const mutants = matrix.mutants.map((mutant) => ({
    ...mutant,
    reached: mutant.reached.flatMap((at) => positions.get(at) ?? []),
    cells: mutant.cells.flatMap((cell) =>
      positions.has(cell.test) ? { ...cell, test: positions.get(cell.test) } : [],
    ),
  }));
  return { ...matrix, tests: kept.map((at) => matrix.tests[at]), mutants };
}
