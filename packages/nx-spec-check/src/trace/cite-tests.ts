import type { Finding } from '../report/model.js';
import type { CriterionRef, Feature } from '../spec/model.js';
import { catalogOf, type Entry } from './catalog.js';
import { featureChooser } from './choose-feature.js';
import { citationFindings, type Miscitation } from './citation-findings.js';
import { memoize } from './memoize.js';
import { mentionReader } from './mentions.js';
import type { CitingTest, TestOutcome } from './model.js';
import { resolve } from './resolve.js';

export interface Scope {
  readonly own: readonly Feature[];
  readonly shared: readonly Feature[];
  readonly projectRoot?: string;
}

export interface Citations {
  /** Every test, also those that cite nothing. */
  readonly tests: readonly CitingTest[];
  readonly findings: readonly Finding[];
}

export function citeTests(outcomes: readonly TestOutcome[], { own, shared, projectRoot }: Scope): Citations {
  const features = [...own, ...shared];
  const resolver = { catalog: catalogOf(features), chooser: featureChooser(own, shared, projectRoot) };
  const mentionsOf = mentionReader(features, resolver.catalog);
  const countersOf = memoize((_file?: string) => ({
    onLine: counter<number>(),
    withTitles: counter<string>(),
  }));
  // The tests of a describe repeat its mistake, so one finding stands for each file.
  const faults = new Map<string, Miscitation>();

  const tests = outcomes.map((test): CitingTest => {
    const { file, line, index, titles, status } = test;
    const cited = new Set<Entry>();
    for (const mention of mentionsOf(test))
      for (const resolution of resolve(mention, test, resolver)) {
        if (resolution.kind === 'cited') cited.add(resolution.entry);
        else {
          const key = [
            file,
            resolution.kind,
            resolution.mention.qualifier,
            resolution.mention.keys.at(-1),
          ].join('\n');
          if (!faults.has(key)) faults.set(key, { ...resolution, test });
        }
      }
    const { onLine, withTitles } = countersOf(file);
    const id = `${file ?? ''}:${line ?? 0}#${onLine(line ?? 0)}`;
    const namesakes = withTitles(titles.join('\n'));
    const cites = [...cited].map(({ feature, id }): CriterionRef => ({ feature: feature.id, id }));
    return { id, file, line, index, titles, status, namesakes, cites };
  });
  return { tests, findings: citationFindings([...faults.values()], resolver.catalog) };
}

/** Every criterion that a text could cite, in any of the features. It errs on the side of too many. */
export function criteriaMentioned(text: string, features: readonly Feature[]): CriterionRef[] {
  const catalog = catalogOf(features);
  const { called } = featureChooser(features, []);
  const mentionsOf = mentionReader(features, catalog);
  const lines = text.split('\n');
  const mentions = lines.flatMap((line) => mentionsOf({ titles: [line], status: 'passed' }));
  const resolutions = features.flatMap((feature) => {
    const chooser = { called, choose: () => [feature] };
    return mentions.flatMap((mention) =>
      resolve(mention, { titles: [], status: 'passed' }, { catalog, chooser }),
    );
  });
  const entries = resolutions.flatMap((each) =>
    each.kind === 'cited' ? each.entry : 'entries' in each ? each.entries : [],
  );
  return [...new Set(entries)].map(({ feature, id }) => ({ feature: feature.id, id }));
}

/** Tells how often it has seen a key before. */
function counter<Key>(): (key: Key) => number {
  const seen = new Map<Key, number>();
  return (key) => {
    const before = seen.get(key) ?? 0;
    seen.set(key, before + 1);
    return before;
  };
}
