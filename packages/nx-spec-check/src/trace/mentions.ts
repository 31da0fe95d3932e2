import type { Feature } from '../spec/model.js';
import type { Catalog } from './catalog.js';
import { claimsIn } from './comment-claims.js';
import { idMentions } from './id-mentions.js';
import { memoize } from './memoize.js';
import type { Mention } from './mention.js';
import type { TestOutcome } from './model.js';
import { scenarioMentions, type ScenarioMention } from './scenario-mentions.js';

/** Reads what a test mentions in its describes, its title and its comments. */
export function mentionReader(
  features: readonly Feature[],
  { patterns }: Catalog,
): (test: TestOutcome) => Mention[] {
  const scenariosIn = scenarioMentions(features);
  const read = (raw: string): ScenarioMention[] => {
    const text = raw.normalize('NFKC');
    return idMentions(text, patterns).concat(scenariosIn(text));
  };
  const inClaim = memoize(read);
  // A describe that is called after a requirement does not cite its scenario of the same name for every test in it.
  const inDescribe = memoize((title: string) => read(title).filter(({ isRequirement }) => !isRequirement));
  return ({ titles, comments }) => {
    const own = read(titles.at(-1) ?? '').filter(
      ({ isRequirement }, at, all) => !isRequirement || at === all.length - 1,
    );
    const claimed = comments?.flatMap(claimsIn).flatMap(inClaim) ?? [];
    return ([] as Mention[]).concat(...titles.slice(0, -1).map(inDescribe), own, claimed);
  };
}
