import type { MatrixMutant } from '../behavioral/matrix.js';
import type { Measured } from '../behavioral/reuse.js';
import {
  bodiesHiddenBy,
  bodyAround,
  withUnseen,
  type ByTrial,
  type Layouts,
  type Offer,
  type Trail,
} from '../behavioral/trails.js';
import type { Trial } from './engine.js';

/** What a run has to know to take over trials, and to leave its own for the next. */
export interface Recall {
  readonly layouts: Layouts;
  readonly earlier?: Measured;
  readonly offers: ByTrial<Offer>;
}

/**
 * Turns the mutants that each trial passed into the functions that it entered.
 * @param mutants By Stryker's number, as are the trials.
 */
export function assembleTrails(
  mutants: ReadonlyMap<string, MatrixMutant>,
  trials: ReadonlyMap<string, Trial>,
  { layouts, earlier, offers }: Recall,
): Pick<Measured, 'trails' | 'layouts'> {
  const bodies = new Map([...mutants].map(([number, mutant]) => [number, bodyAround(mutant, layouts)]));
  const reachedOut = new Set([...trials.values()].flatMap((trial) => trial.reachedOut ?? []));
  const trails: Record<string, Record<string, Trail>> = {};
  for (const [number, mutant] of mutants) {
    for (const [file, track] of Object.entries(trials.get(number)?.tracks ?? {})) {
      if (!track || reachedOut.has(file)) continue;
      const { ran, premises, passed } = track;
      const run = passed && [...passed.map((each) => bodies.get(each)), ...bodiesHiddenBy(mutant, layouts)];
      const entered = run
        ? [...new Set(run)].flatMap((body) => body?.name ?? []).join(' ')
        : offers[file]?.[mutant.id]?.entered;
      if (entered !== undefined) (trails[file] ??= {})[mutant.id] = { ran, premises, entered };
    }
  }
  const placed = Map.groupBy(
    [...mutants.values()].filter(({ state }) => state !== 'ignored'),
    ({ file }) => file,
  );
  const marked = Object.entries(layouts).map(([file, layout]) => [
    file,
    layout && withUnseen(layout, placed.get(file) ?? [], earlier?.layouts?.[file]),
  ]);
  return { trails, layouts: Object.fromEntries(marked) };
}
