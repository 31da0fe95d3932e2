import { compare } from '../compare.js';
import { UserError } from '../user-error.js';
import type { Matrix, MatrixMutant, MatrixTest } from './matrix.js';

/** The matrix that one run would have given. */
export function mergeShards(parts: readonly Matrix[]): Matrix {
  const count = parts[0]?.shard?.count ?? 1;
  const indices = Array.from({ length: count }, (_, at) => at + 1);
  const missing = indices.filter(
    (index) => !parts.some(({ shard }) => shard?.index === index && shard.count === count),
  );
  if (missing.length > 0 || parts.length !== count) {
    const what =
      missing.length > 0
        ? `Shard ${missing.join(', ')} of ${count} is missing.`
        : `There are ${parts.length} parts for ${count} shards.`;
    throw new UserError('missing-shard', what, 'Run each shard once, with the same count, before the merge.');
  }
  const outline = ({ tests, mutants }: Matrix) => [...tests, ...mutants].map(({ id }) => id).join('\n');
  if (new Set(parts.map(outline)).size > 1) {
    throw new UserError(
      'mismatched-shards',
      'The shards were measured on different code or tests.',
      'Run them all again on one commit.',
    );
  }
  const ran = new Set(
    parts.flatMap(({ mutants }) => mutants.filter(({ state }) => state !== 'unselected').map(({ id }) => id)),
  );
  const own = parts.map((part) => ({
    ...part,
    mutants: part.mutants.filter(({ id, state }) => state !== 'unselected' || !ran.has(id)),
  }));
  return { ...mergeProjects(own), breakAt: parts[0]?.breakAt };
}

/** Joins matrices that may share mutants or tests, in an order that does not depend on how the work was split. */
export function mergeProjects(parts: readonly Matrix[]): Matrix {
  const tests = [
    ...Map.groupBy(
      parts.flatMap((part) => part.tests),
      ({ id }) => id,
    ).values(),
  ]
    .flatMap((same) => same.find(({ health }) => health !== 'sound') ?? same[0] ?? [])
    .sort(bySource);
  const positions = new Map(tests.map(({ id }, at) => [id, at]));
  const renumbered = parts.flatMap((part) => {
    const moved = part.tests.map(({ id }) => positions.get(id) ?? -1);
    const move = (at: number) => moved[at] ?? -1;
    return part.mutants.map((mutant) => ({
      ...mutant,
      reached: mutant.reached.map(move),
      cells: mutant.cells
        .map((cell) => ({ ...cell, test: move(cell.test) }))
        .filter(({ test }) => tests[test]?.health === 'sound'),
    }));
  });
  const mutants = [...Map.groupBy(renumbered, ({ id }) => id).values()].flatMap(joinMutant).sort(byPlace);
  const notices = [
    ...new Map(parts.flatMap((part) => part.notices).map((notice) => [notice.message, notice])).values(),
  ];
  const breaks = parts.flatMap(({ breakAt }) => breakAt ?? []);
  return { tests, mutants, notices, breakAt: breaks.length > 0 ? Math.max(...breaks) : undefined };
}

/** A mutant counts as run only when it has met every test that reaches it. */
function joinMutant(same: readonly MatrixMutant[]): MatrixMutant[] {
  const lead =
    same.find(({ state, reached }) => state === 'unselected' && reached.length > 0) ??
    same.find(({ state }) => state === 'run') ??
    same[0];
  if (!lead) return [];
  // Most of an incremental run's mutants come from the last run alone.
  if (same.length === 1 && ascends(lead.reached) && ascends(lead.cells.map(({ test }) => test)))
    return [lead];
  const reached = [...new Set(same.flatMap((mutant) => mutant.reached))].sort((a, b) => a - b);
  const cells = [
    ...new Map(same.flatMap((mutant) => mutant.cells).map((cell) => [cell.test, cell])).values(),
  ];
  return [{ ...lead, reached, cells: cells.sort((a, b) => a.test - b.test) }];
}

function ascends(numbers: readonly number[]): boolean {
  return numbers.every((each, at) => each > (numbers[at - 1] ?? -1));
}

function bySource(a: MatrixTest, b: MatrixTest): number {
  return (
    compare(a.file, b.file) || (a.index ?? a.line ?? 0) - (b.index ?? b.line ?? 0) || compare(a.id, b.id)
  );
}

function byPlace(a: MatrixMutant, b: MatrixMutant): number {
  return (
    compare(a.file, b.file) ||
    a.start.line - b.start.line ||
    a.start.column - b.start.column ||
    compare(a.id, b.id)
  );
}
