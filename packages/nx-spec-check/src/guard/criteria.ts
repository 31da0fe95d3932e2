import type { Finding } from '../report/model.js';
import { clip, oneLine } from '../report/words.js';
import type { Criterion, Feature } from '../spec/model.js';

/** A spec at the merge base and now. One side is absent when it is new or gone. */
export interface FeaturePair {
  readonly old?: Feature;
  readonly now?: Feature;
}

export interface Placed {
  readonly feature: Feature;
  readonly criterion: Criterion;
}

export interface CriterionPair {
  readonly old?: Placed;
  readonly now?: Placed;
}

/** A criterion's words, without the layout. */
export function wording({ text }: Criterion): string {
  return oneLine(text).replace(/\.$/, '');
}

/** Pairs criteria by spec and ID. One that is left over pairs with a new one of the same words: it was moved. */
export function pairCriteria(features: readonly FeaturePair[]): CriterionPair[] {
  const byId = (feature?: Feature) =>
    new Map(feature?.criteria.map((criterion) => [criterion.id, { feature, criterion }]));
  const pairs = features.flatMap((pair): CriterionPair[] => {
    const [old, now] = [byId(pair.old), byId(pair.now)];
    return [...new Set([...old.keys(), ...now.keys()])].map((id) => ({ old: old.get(id), now: now.get(id) }));
  });
  const added = new Set(pairs.flatMap(({ old, now }) => (old ? [] : (now ?? []))));
  const indexes = [wording, scenarioName].map((key) => ({
    key,
    found: Map.groupBy(added, ({ criterion }) => key(criterion)),
  }));
  const successor = ({ criterion }: Placed) =>
    indexes
      .flatMap(({ key, found }) => (key(criterion) ? (found.get(key(criterion)) ?? []) : []))
      .find((each) => added.delete(each));
  const known = pairs.flatMap(({ old, now }) => (old ? { old, now: now ?? successor(old) } : []));
  return [...known, ...[...added].map((now) => ({ now }))];
}

/** An OpenSpec change restates a scenario in a file of its own. */
function scenarioName({ scenario }: Criterion): string {
  return scenario ? `${scenario.requirement}\n${scenario.name}` : '';
}

/** Specs and criteria that were held to account at the merge base and no longer are, and new waivers. */
export function guardCriteria(features: readonly FeaturePair[]): Finding[] {
  const successors = new Map(features.map(({ old, now }) => [old, now]));
  return pairCriteria(features).flatMap(({ old, now }): Finding | [] => {
    const held = old && !old.feature.draft ? old : undefined;
    if (held && !now) {
      const successor = successors.get(held.feature);
      if (!successor)
        return aboutSpec('guard-spec-deleted', held.feature, 'was deleted, or is no longer read');
      const { id, text } = held.criterion;
      const message = `${id} was removed or retired: "${clip(oneLine(text), 100)}"`;
      return {
        code: 'guard-criterion-removed',
        message,
        feature: successor.id,
        criterion: id,
        file: successor.spec,
      };
    }
    if (!now) return [];
    const { feature, criterion } = now;
    if (feature.draft) return held ? aboutSpec('guard-spec-drafted', feature, 'is now a draft') : [];
    if (criterion.waiver !== undefined && held?.criterion.waiver === undefined)
      return aboutCriterion('guard-criterion-waived', now, `is now waived: "${oneLine(criterion.waiver)}"`);
    if (held?.criterion.required && !criterion.required)
      return aboutCriterion('guard-criterion-optional', now, 'is no longer required.');
    return [];
  });
}

export function aboutCriterion(
  code: string,
  { feature, criterion: { id, line } }: Placed,
  what: string,
): Finding {
  return { code, message: `${id} ${what}`, feature: feature.id, criterion: id, file: feature.spec, line };
}

function aboutSpec(code: string, { id, spec }: Feature, what: string): Finding {
  return { code, message: `The spec of ${id} ${what}.`, feature: id, file: spec };
}
