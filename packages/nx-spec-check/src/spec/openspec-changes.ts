import { changeOf, slug } from './feature-name.js';
import type { ParsedSpec } from './parse-spec.js';

/**
 * Applies OpenSpec's active changes. A delta is a feature of its own, with the scenarios that it adds or modifies,
 * so all that is left to do is to take from the base spec what the delta replaces.
 */
export function applyChanges(specs: readonly ParsedSpec[]): ParsedSpec[] {
  const deltas = Map.groupBy(specs, ({ feature }) => {
    const place = changeOf(feature.spec);
    return place && `${place.root}/specs/${place.capability}/spec.md`;
  });
  return specs.map((base) => {
    const changes = deltas
      .get(base.feature.spec)
      ?.flatMap(({ delta, feature }) => (feature.draft ? [] : (delta ?? [])));
    if (!changes) return base;
    const replaced = new Set(changes.flatMap(({ replaced }) => replaced.map(slug)));
    const renamed = new Map(
      changes.flatMap(({ renamed }) => renamed.map(({ from, to }) => [slug(from), to])),
    );
    const criteria = base.feature.criteria.flatMap((criterion) => {
      const { scenario } = criterion;
      if (!scenario) return criterion;
      const requirement = renamed.get(slug(scenario.requirement)) ?? scenario.requirement;
      if (replaced.has(slug(requirement)) || replaced.has(slug(scenario.requirement))) return [];
      return { ...criterion, scenario: { ...scenario, requirement } };
    });
    return { ...base, feature: { ...base.feature, criteria } };
  });
}
