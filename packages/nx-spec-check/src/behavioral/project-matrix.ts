import type { CriterionRef, Feature } from '../spec/model.js';
import type { Cell, Matrix, MatrixMutant, MatrixTest } from './matrix.js';
import { featureScope } from './scope.js';
import { criterionKey } from './selection.js';

const RANK = { asserted: 0, crashed: 1, 'timed-out': 2, missed: 3 } as const;

/** One criterion's tests against one mutant that they reach. */
export interface Meeting {
  readonly criterion: CriterionRef;
  readonly mutant: MatrixMutant;
  /** The strongest cell, from the first such test. Without one, the mutant went unseen. */
  readonly cell?: Cell;
  /** Every criterion's meeting with this mutant, this one included. */
  readonly all: readonly Meeting[];
  /** None of them is a kill. */
  readonly unowned: boolean;
}

export interface Column {
  readonly tests: readonly MatrixTest[];
  readonly meetings: readonly Meeting[];
}

export interface Projection {
  column(criterion: CriterionRef): Column;
  meetingsOf(mutant: MatrixMutant): readonly Meeting[];
}

/** Whether the test failed. An error outside any test is no kill, as in Stryker. */
export function isKill(cell: Cell | undefined): boolean {
  return cell !== undefined && cell.kind !== 'missed' && !isLoadError(cell);
}

/** A kill other than a timeout. */
export function isFailure(cell: Cell): boolean {
  return isKill(cell) && cell.kind !== 'timed-out';
}

export function isLoadError(cell: Cell | undefined): boolean {
  return cell?.kind === 'crashed' && cell.onLoad;
}

/** Turns mutants against tests into mutants against criteria, each within its feature's scope. */
export function projectMatrix(features: readonly Feature[], { tests, mutants }: Matrix): Projection {
  const scopes = new Map(features.map((feature) => [feature.id, featureScope(feature)]));
  const columns = new Map<string, { criterion: CriterionRef; tests: MatrixTest[]; meetings: Meeting[] }>();
  const columnsOf = tests.map((test) =>
    test.cites.map((criterion) => {
      const column = columns.get(criterionKey(criterion)) ?? { criterion, tests: [], meetings: [] };
      columns.set(criterionKey(criterion), column);
      column.tests.push(test);
      return column;
    }),
  );
  const rows = new Map<MatrixMutant, Meeting[]>();
  for (const [file, ofFile] of Map.groupBy(mutants, (mutant) => mutant.file)) {
    const inScope = new Set([...scopes].flatMap(([id, covers]) => (covers(file) ? id : [])));
    for (const mutant of ofFile) {
      const best = new Map(
        mutant.reached
          .flatMap((test) => columnsOf[test] ?? [])
          .map((column) => [column, undefined as Cell | undefined]),
      );
      for (const cell of mutant.cells) {
        for (const column of columnsOf[cell.test] ?? [])
          if (rank(cell) < rank(best.get(column))) best.set(column, cell);
      }
      const all: Meeting[] = [];
      const met = [...best].filter(([{ criterion }]) => inScope.has(criterion.feature));
      const unowned = !met.some(([, cell]) => isKill(cell));
      for (const [{ criterion, meetings }, cell] of met) {
        const meeting = { criterion, mutant, cell, all, unowned };
        all.push(meeting);
        meetings.push(meeting);
      }
      rows.set(mutant, all);
    }
  }
  return {
    column: (criterion) => columns.get(criterionKey(criterion)) ?? { tests: [], meetings: [] },
    meetingsOf: (mutant) => rows.get(mutant) ?? [],
  };
}

function rank(cell: Cell | undefined): number {
  if (!cell) return Infinity;
  return RANK[cell.kind] + (cell.kind === 'missed' && cell.slight ? 0.5 : 0) + (isLoadError(cell) ? 5 : 0);
}
