import { fullTitle } from '../trace/full-title.js';
import type { CitingTest } from '../trace/model.js';

/** A test as a runner under Stryker names it. */
export interface Candidate {
  readonly file?: string;
  readonly index?: number;
  readonly titles: readonly string[];
}

/**
 * Finds each citing test again: by its place when the title agrees, else by title, else, since a title can hold a
 * random value, by its place when no other citing test claims that one.
 */
export function matchTests<T extends Candidate>(
  tests: readonly CitingTest[],
  candidates: readonly T[],
): (T | undefined)[] {
  const byTitle = Map.groupBy(candidates, ({ titles }) => fullTitle(titles));
  const byPlace = new Map(candidates.map((candidate) => [`${candidate.index}:${candidate.file}`, candidate]));
  const titled = tests.map((test) => {
    const all = byTitle.get(fullTitle(test.titles)) ?? [];
    const namesakes = all.filter(({ file }) => !file || !test.file || file === test.file);
    return (
      namesakes.find(({ index }) => index !== undefined && index === test.index) ?? namesakes[test.namesakes]
    );
  });
  const claimed = new Set(titled);
  return tests.map((test, at) => {
    const placed = test.index === undefined ? undefined : byPlace.get(`${test.index}:${test.file}`);
    return titled[at] ?? (placed && !claimed.has(placed) && looksAlike(test, placed) ? placed : undefined);
  });
}

/** Another test may have slipped into the place. The one sought has the same depth, and half of its words. */
function looksAlike(test: CitingTest, candidate: Candidate): boolean {
  const words = ({ titles }: Candidate) => fullTitle(titles).split(' ');
  const [own, other] = [words(test), words(candidate)];
  const shared = own.filter((word, at) => word === other[at]).length;
  return test.titles.length === candidate.titles.length && shared * 2 >= own.length;
}
