import type { Finding } from '../report/model.js';
import type { CriterionRef, Feature } from '../spec/model.js';
import { catalogOf, type Entry } from './catalog.js';
import { featureChooser } from './choose-feature.js';
import { citationFindings, type Miscitation } from './citation-findings.js';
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
  const [onLine, withTitles] = [counter(), counter()];
  // The tests of a describe repeat its mistake, so one finding stands for each file.
  const faults = new Map<string, Miscitation>();

  const tests = outcomes.map((test): CitingTest => {
    const { file, line, index, titles, status } = test;
    const cited = new Set<Entry>();
    for (const resolution of mentionsOf(test).flatMap((mention) => resolve(mention, test, resolver))) {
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
    const place = `${file ?? ''}:${line ?? 0}`;
    const namesakes = withTitles([file, ...titles].join('\n'));
    const cites = [...cited].map(({ feature, id }): CriterionRef => ({ feature: feature.id, id }));
    return { id: `${place}#${onLine(place)}`, file, line, index, titles, status, namesakes, cites };
  });
  return { tests, findings: citationFindings([...faults.values()], resolver.catalog) };
}

/** Every criterion that a text could cite, in any of the features. It errs on the side of too many. */
export function criteriaMentioned(text: string, features: readonly Feature[]): CriterionRef[] {
  const catalog = catalogOf(features);
  const { called } = featureChooser(features, []);
  const test: TestOutcome = { titles: [...text.split('\n'), ''], status: 'passed' };
  const mentions = mentionReader(features, catalog);
  const entries = test.titles
    .flatMap((title) => mentions({ ...test, titles: [title] }))
    .flatMap((mention) =>
      features.flatMap((feature) =>
        resolve(mention, test, {
          catalog,
          chooser: { called, choose: (definers) => (definers.has(feature) ? [feature] : []) },
        }),
      ),
    )
    .flatMap((resolution) =>
      resolution.kind === 'cited' ? resolution.entry : 'entries' in resolution ? resolution.entries : [],
    );
  return [...new Set(entries)].map(({ feature, id }) => ({ feature: feature.id, id }));
}

/** Tells how often it has seen a key before. */
function counter(): (key: string) => number {
  const seen = new Map<string, number>();
  return (key) => {
    const before = seen.get(key) ?? 0;
    seen.set(key, before + 1);
    return before;
  };
}
