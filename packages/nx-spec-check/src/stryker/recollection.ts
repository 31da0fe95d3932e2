import type { Mutant, Position } from '@stryker-mutator/api/core';
import { setOf } from '../behavioral/body-set.js';
import { mutantId } from '../behavioral/mutant-id.js';
import { bodiesHiddenBy, bodyAround, type Offer, type Recall } from '../behavioral/trails.js';
import type { Track } from '../runners/protocol.js';
import { fromRoot, inWorkspace, type Roots } from './probed/inputs.js';

/** What a mutant's trial needs to take over earlier results, and to leave trails. */
export interface Recollection {
  readonly offerIn: (testFile: string) => Offer | undefined;
  /** Gives nothing if a module of the workspace may remember what a function has worked out. */
  readonly entered: (track: Track) => string | undefined;
}

/**
 * Translates between Stryker's numbers, which a probe reports, and what outlasts the run.
 * @param planned All the mutants of the run.
 */
export function recollections(
  { layouts, offers }: Recall,
  planned: readonly Mutant[],
  roots: Roots,
): (mutant: Mutant) => Recollection {
  // Stryker counts from 0 for its runners, and from 1 in its results.
  const fromOne = ({ line, column }: Position) => ({ line: line + 1, column: column + 1 });
  const placeOf = ({ fileName, location: { start, end } }: Mutant) => ({
    file: fromRoot(fileName, roots),
    start: fromOne(start),
    end: fromOne(end),
  });
  const bodies = new Map(planned.map((mutant) => [mutant.id, bodyAround(placeOf(mutant), layouts)]));
  return (mutant) => {
    const place = placeOf(mutant);
    const id = mutantId({ ...place, mutator: mutant.mutatorName, replacement: mutant.replacement });
    return {
      offerIn: (testFile) => offers[testFile]?.[id],
      entered({ passed, unseen, kept }) {
        if (inWorkspace(kept, roots).length > 0) return undefined;
        return setOf([
          ...bodiesHiddenBy(place, layouts),
          ...passed.flatMap((number) => bodies.get(number) ?? []),
          ...inWorkspace(unseen, roots).flatMap((file) => layouts[file]?.bodies ?? []),
        ]);
      },
    };
  };
}
