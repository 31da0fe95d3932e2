import type { Mutant, Position } from '../report/model.js';
import { mayHoldAny } from './body-set.js';
import type { Body, Layout, Span } from './layout.js';
import type { Cell } from './matrix.js';
import { mutantId } from './mutant-id.js';
import type { Measured, StalePart } from './reuse.js';

/** What one mutant's cells in one test file rest on, within the files that it loads. */
export interface Trail {
  /** The tests that ran, by their position in the file. */
  readonly ran: readonly number[];
  /** A digest of what the survey said of those tests and their file. */
  readonly premises: string;
  /** The set of the bodies that ran. */
  readonly entered: string;
}

/** An earlier result, which holds if the new survey gives the same premises. Its tests are positions in the part. */
export interface Offer extends Trail {
  readonly cells: readonly Cell[];
  /** It entered a function that has been edited since, so it only tells which kills are no news. */
  readonly outdated: boolean;
}

export type Layouts = Readonly<Record<string, Layout | undefined>>;

/** By test file, and then by the mutant's ID. */
export type ByTrial<T> = Readonly<Record<string, Readonly<Record<string, T>>>>;

/** What a run has to know to take over trials, and to leave its own for the next. */
export interface Recall {
  readonly layouts: Layouts;
  readonly offers: ByTrial<Offer>;
}

type Place = Span & Pick<Mutant, 'file'>;

/** The earlier trials of files in which only functions have been edited since, under the IDs that their mutants have now. */
export function offersFor(part: StalePart, earlier: Measured, layouts: Layouts): ByTrial<Offer> {
  const { matrix, inputs, trails = {}, layouts: before = {} } = earlier;
  const positions = new Map(part.tests.map(({ id }, at) => [id, at]));
  const mutants = new Map(matrix.mutants.map((mutant) => [mutant.id, mutant]));
  const edits = new Map(
    [...part.changed, ...Object.keys(layouts)]
      .filter((file) => part.changed.includes(file) || before[file] || layouts[file])
      .map((file) => [file, editedBodies(before[file], layouts[file])]),
  );
  const offersOf = (testFile: string): [string, Offer][] => {
    const used = inputs[testFile]?.filter((file) => edits.has(file)) ?? [];
    if (used.some((file) => !edits.get(file)) || edits.get(testFile)?.length) return [];
    const edited = used.flatMap((file) => edits.get(file) ?? []);
    return Object.entries(trails[testFile] ?? {}).flatMap(([id, trail]): [string, Offer][] => {
      const mutant = mutants.get(id);
      if (!mutant) return [];
      const cells = mutant.cells.flatMap((cell) => {
        const test = matrix.tests[cell.test];
        return test?.file === testFile ? { ...cell, test: positions.get(test.id) ?? -1 } : [];
      });
      const move = (position: Position) => moved(position, before[mutant.file], layouts[mutant.file]);
      return [
        [
          mutantId({ ...mutant, start: move(mutant.start), end: move(mutant.end) }),
          { ...trail, cells, outdated: mayHoldAny(trail.entered, edited) },
        ],
      ];
    });
  };
  return Object.fromEntries(part.touched.map((file) => [file, Object.fromEntries(offersOf(file))]));
}

/** As they were. Gives nothing where the edit can act without a call that is seen. */
export function editedBodies(before: Layout | undefined, after: Layout | undefined): Body[] | undefined {
  if (!before || before.outline !== after?.outline) return undefined;
  const edited = before.bodies.filter(({ digest }, at) => digest !== after.bodies[at]?.digest);
  return edited.some(({ unseen }) => unseen) ? undefined : edited;
}

/**
 * Marks the bodies that a trail says nothing of.
 * @param placed The mutants in the file's instrumented code.
 * @param earlier What was unseen then stays so, since trails from then may have been taken over.
 */
export function withUnseen(layout: Layout, placed: readonly Mutant[], earlier?: Layout): Layout {
  const keyOf = ({ start, end }: Span) => [start.line, start.column, end.line, end.column].join();
  const entries = new Set(placed.map(keyOf));
  const unseen = new Set(earlier?.bodies.flatMap(({ digest, unseen }) => (unseen ? digest : [])));
  const bodies = layout.bodies.map((body) =>
    entries.has(keyOf(body)) && !unseen.has(body.digest) ? body : { ...body, unseen: true },
  );
  return { ...layout, bodies };
}

export function bodyAround(mutant: Place, layouts: Layouts): Body | undefined {
  return layouts[mutant.file]?.bodies.find((body) => holds(body, mutant));
}

/** While a mutant is active, a plain copy may stand in for the whole of its statement, and tells nothing as it runs. */
export function bodiesHiddenBy(mutant: Place, layouts: Layouts): Body[] {
  const own = bodyAround(mutant, layouts);
  return own
    ? [own]
    : (layouts[mutant.file]?.bodies.filter(({ statement }) => holds(statement, mutant)) ?? []);
}

/** Where a position outside the edited bodies has gone. */
function moved(position: Position, before: Layout | undefined, after: Layout | undefined): Position {
  const at = before?.bodies.findLastIndex(({ end }) => !isBefore(position, end)) ?? -1;
  const [from, to] = [before?.bodies[at]?.end, after?.bodies[at]?.end];
  if (!from || !to) return position;
  const { line, column } = position;
  return {
    line: line - from.line + to.line,
    column: line === from.line ? column - from.column + to.column : column,
  };
}

function holds(outer: Span, inner: Span): boolean {
  return !isBefore(inner.start, outer.start) && !isBefore(outer.end, inner.end);
}

function isBefore(a: Position, b: Position): boolean {
  return (a.line - b.line || a.column - b.column) < 0;
}
