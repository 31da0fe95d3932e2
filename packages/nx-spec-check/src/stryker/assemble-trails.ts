import type { MatrixMutant } from '../behavioral/matrix.js';
import type { Measured } from '../behavioral/reuse.js';
import { withUnseen, type Layouts, type Trail } from '../behavioral/trails.js';
import type { Trial } from './engine.js';

/**
 * What the next incremental run needs to take trials over.
 * @param mutants By Stryker's number, as are the trials.
 */
export function assembleTrails(
  mutants: ReadonlyMap<string, MatrixMutant>,
  trials: ReadonlyMap<string, Trial>,
  layouts: Layouts,
  earlier: Layouts = {},
): Pick<Measured, 'trails' | 'layouts'> {
  const reachedOut = new Set([...trials.values()].flatMap((trial) => trial.reachedOut ?? []));
  const trails: Record<string, Record<string, Trail>> = {};
  for (const [number, { id }] of mutants) {
    for (const [file, trail] of Object.entries(trials.get(number)?.trails ?? {}))
      if (trail && !reachedOut.has(file)) (trails[file] ??= {})[id] = trail;
  }
  const placed = Map.groupBy(
    [...mutants.values()].filter(({ state }) => state !== 'ignored'),
    ({ file }) => file,
  );
  const marked = Object.entries(layouts).map(([file, layout]) => [
    file,
    layout && withUnseen(layout, placed.get(file) ?? [], earlier[file]),
  ]);
  return { trails, layouts: Object.fromEntries(marked) };
}
