import { relative } from 'node:path';
import type { Mutant, Position } from '@stryker-mutator/api/core';
import { setOf } from '../behavioral/body-set.js';
import { mutantId } from '../behavioral/mutant-id.js';
import { bodiesHiddenBy, bodyAround, type Offer, type Recall } from '../behavioral/trails.js';
import type { Track } from '../runners/protocol.js';

/** What a mutant's trial needs to take over earlier results, and to leave trails. */
export interface Recollection {
  /** By test file. */
  readonly offers: Readonly<Record<string, Offer | undefined>>;
  readonly entered: (track: Track) => string;
}

/**
 * Translates between Stryker's numbers, which a probe reports, and what outlasts the run.
 * @param planned All the mutants of the run.
 */
export function recollections(
  { layouts, offers }: Recall,
  planned: readonly Mutant[],
  root: string,
): (mutant: Mutant) => Recollection {
  const fromRoot = (path: string) => relative(root, path).replaceAll('\\', '/');
  // Stryker counts from 0 for its runners, and from 1 in its results.
  const fromOne = ({ line, column }: Position) => ({ line: line + 1, column: column + 1 });
  const placeOf = ({ fileName, location: { start, end } }: Mutant) => ({
    file: fromRoot(fileName),
    start: fromOne(start),
    end: fromOne(end),
  });
  const bodies = new Map(planned.map((mutant) => [mutant.id, bodyAround(placeOf(mutant), layouts)]));
  return (mutant) => {
    const place = placeOf(mutant);
    const id = mutantId({ ...place, mutator: mutant.mutatorName, replacement: mutant.replacement });
    return {
      offers: Object.fromEntries(Object.entries(offers).map(([testFile, all]) => [testFile, all[id]])),
      entered: ({ passed, texts }) =>
        setOf([
          ...bodiesHiddenBy(place, layouts),
          ...passed.flatMap((number) => bodies.get(number) ?? []),
          ...texts.flatMap((path) => layouts[fromRoot(path)]?.bodies ?? []),
        ]),
    };
  };
}
