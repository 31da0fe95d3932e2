import type { Manifest } from '../trace/model.js';
import type { Matrix } from './matrix.js';
import { mergeProjects } from './merge-matrices.js';
import { namedBy } from './scope.js';
import type { Selection } from './selection.js';

export interface MeasuredPart {
  readonly matrix: Matrix;
  readonly selection?: Selection;
}

/** What the projects measured, as far as it concerns the root-level specs in the manifest. */
export function mergeParts(manifest: Manifest, parts: readonly MeasuredPart[]): MeasuredPart {
  const citations = new Map(manifest.tests.map(({ id, cites }) => [id, cites]));
  const named = manifest.features.map(namedBy);
  const isNamed = (file: string) => named.some((names) => names(file));
  const narrowed = parts.flatMap(({ matrix }) => {
    const tests = matrix.tests.map((test) => ({
      ...test,
      cites: citations.get(test.id) ?? [],
    }));
    const cites = (at: number) => (tests[at]?.cites.length ?? 0) > 0;
    const takesPart = tests.some((_, at) => cites(at));
    // A mutant that only a project's own criteria reach is that project's business.
    const mutants = matrix.mutants
      .filter(
        ({ file, reached }) => isNamed(file) || reached.some(cites) || (takesPart && reached.length === 0),
      )
      .map((mutant) => ({
        ...mutant,
        reached: mutant.reached.filter(cites),
        cells: mutant.cells.filter(({ test }) => cites(test)),
      }));
    return takesPart || mutants.length > 0 ? { ...matrix, tests, mutants } : [];
  });
  const selections = parts.flatMap(({ selection }) => selection ?? []);
  const selection = {
    criteria: selections.flatMap(({ criteria }) => criteria),
    changes: Object.fromEntries(parts.flatMap(changesToMutated)),
  };
  return { matrix: mergeProjects(narrowed), selection: selections.length > 0 ? selection : undefined };
}

/** A part from the cache is current only for the files that it rests on. */
function changesToMutated({ matrix, selection }: MeasuredPart) {
  const mutated = new Set(matrix.mutants.map(({ file }) => file));
  return Object.entries(selection?.changes ?? {}).filter(([file]) => mutated.has(file));
}
