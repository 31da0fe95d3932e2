import { posix } from 'node:path';
import { namedBy } from '../behavioral/scope.js';
import type { Feature } from '../spec/model.js';
import type { Definers } from './catalog.js';
import { memoize } from './memoize.js';
import type { TestOutcome } from './model.js';
import { phraseFinder, phraseKey } from './phrases.js';

export interface FeatureChooser {
  /** The features that go by a name. */
  called(name: string): readonly Feature[];
  /** Of the features that define an ID, those that a test may mean. More than one is ambiguous. */
  choose(definers: Definers, test: TestOutcome): readonly Feature[];
}

export function featureChooser(
  own: readonly Feature[],
  shared: readonly Feature[],
  projectRoot = '.',
): FeatureChooser {
  const features = [...own, ...shared];
  const names = features.flatMap((feature) =>
    [feature.id, ...(feature.aliases ?? [])].map((name) => [name, feature] as const),
  );
  const byId = new Map(features.map((feature) => [feature.id, feature]));
  const byName = Map.groupBy(names, ([name]) => phraseKey(name));
  const find = phraseFinder(names);
  const namedIn = memoize((text: string) => find(text.normalize('NFKC')).flatMap(({ values }) => values));
  const listing = features
    .filter(({ files }) => files.length > 0)
    .map((feature) => ({ feature, lists: namedBy(feature) }));
  const listedFor = memoize((file: string) => {
    const subject = file.replace(/\.(?:spec|test)(\.\w+)$/, '$1').replace('/__tests__/', '/');
    return listing.filter(({ lists }) => lists(file) || lists(subject)).map(({ feature }) => feature);
  });
  const segmentsOf = memoize((file: string) => {
    const segments = (path: string) => path.split('/').reverse();
    const all = segments(file.replace(/(?:\.(?:spec|test))?\.\w+$/, ''));
    const inside = segments(posix.relative(`/${projectRoot}`, `/${file}`)).filter(
      (each) => each !== '..',
    ).length;
    return { inside: all.slice(0, inside), above: all.slice(inside) };
  });
  const isOwn = new Set(own);
  const sharedLive = shared.filter(({ draft }) => !draft);

  /** What speaks for some features, the most telling first. Each clue narrows what the ones before it left. */
  function* clues({ titles, file = '', comments = [] }: TestOutcome): Generator<readonly Feature[]> {
    for (const comment of comments) yield namedIn(/\bfeature:\s*([^,\n]+)/i.exec(comment)?.[1] ?? '');
    for (const title of titles.slice(0, -1).reverse()) yield namedIn(title);
    for (const segment of segmentsOf(file).inside) yield namedIn(segment);
    yield listedFor(file);
    // jest-junit runs the describes and the title together.
    if (titles.length === 1) yield find(titles.join()).find(({ start }) => start === 0)?.values ?? [];
  }

  return {
    called(name) {
      const exact = byId.get(name);
      return exact ? [exact] : [...new Set(byName.get(phraseKey(name))?.map(([, feature]) => feature))];
    },
    choose(definers, test) {
      if (definers.size === 1) return [...definers.keys()];
      let left: ReadonlySet<Feature> | Definers = definers;
      const narrow = (clue: readonly Feature[]) => {
        const kept = clue.filter((feature) => left.has(feature));
        if (kept.length > 0) left = new Set(kept);
        return left.size === 1;
      };
      for (const clue of clues(test)) if (narrow(clue)) return [...left.keys()];
      // The project's own specs come before those of the root, but the draft that `init` wrote does not.
      const ownLive = own.some((feature) => !feature.draft && left.has(feature));
      if (own.length > 0 && shared.length > 0) narrow(ownLive ? own : sharedLive);
      // The project's folder tells root-level specs apart. It says nothing about the project's own.
      for (const segment of segmentsOf(test.file ?? '').above)
        narrow(namedIn(segment).filter((feature) => !isOwn.has(feature)));
      return [...left.keys()];
    },
  };
}
