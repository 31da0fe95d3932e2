import { layoutOf } from '../behavioral/layout.js';
import type { Measured, StalePart } from '../behavioral/reuse.js';
import { offersFor, type Recall } from '../behavioral/trails.js';
import { passingValues } from './incremental-digests.js';

/** The last incremental run, and what has changed since. */
export interface Past {
  readonly earlier: Measured;
  readonly part: StalePart;
}

/** @param sources The files to mutate, as the mirror has them. */
export function recallOf(sources: ReadonlyMap<string, string>, past?: Past): Recall {
  const layouts = Object.fromEntries(
    [...sources].map(([file, text]) => [file, layoutOf(text, file, passingValues(text))]),
  );
  return { layouts, offers: past ? offersFor(past.part, past.earlier, layouts) : {} };
}
