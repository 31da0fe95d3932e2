import type { CriterionReport, FeatureReport } from '../../report/model.js';
import { clip, oneLine } from '../../report/words.js';
import { parseSpec } from '../../spec/parse-spec.js';
import { catalogOf } from '../../trace/catalog.js';
import { citationFor } from '../../trace/citation-for.js';
import { mentionReader } from '../../trace/mentions.js';

const MAX_TEXT = 200;

/** One `it.todo` for each criterion. `markdown` is the text of their spec. */
export function stubsFor(
  feature: Pick<FeatureReport, 'id' | 'spec'>,
  criteria: readonly Pick<CriterionReport, 'id' | 'text'>[],
  markdown: string,
): string[] {
  const parsed = parseSpec(markdown, { spec: feature.spec }).feature;
  const mentionsOf = mentionReader([parsed], catalogOf([parsed]));
  const scenarios = new Map(parsed.criteria.map(({ id, scenario }) => [id, scenario]));
  return criteria.map(({ id, text }) => {
    const scenario = scenarios.get(id);
    const citation = citationFor(feature, { id, scenario });
    const words = clip(oneLine(text), MAX_TEXT);
    // In a title, "unlike AC-1" would cite that criterion too. IDs of the user's own pattern open like this one.
    const stem = /^\D{2,}/.exec(id)?.[0];
    const citesOthers =
      mentionsOf({ titles: [words], status: 'todo' }).length > 0 || (stem && words.includes(stem));
    return `it.todo(${JSON.stringify(scenario || citesOthers ? citation : `${citation} (${words})`)});`;
  });
}
