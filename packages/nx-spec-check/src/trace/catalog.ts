import { compileIdPattern, idKey, isPositional, parentKey, stemOf } from '../spec/ids.js';
import type { Criterion, Feature } from '../spec/model.js';
import { phraseKey } from './phrases.js';
import { scenarioKey } from './scenario-mentions.js';

/** What a citation can land on. */
export interface Entry {
  readonly feature: Feature;
  readonly id: string;
  /** Absent when it is retired. */
  readonly criterion?: Criterion;
  /** Of a scenario: the name of its requirement, as a key. */
  readonly requirement?: string;
}

/** Each feature that defines a key. Only scenarios can share one inside a feature. */
export type Definers = ReadonlyMap<Feature, readonly Entry[]>;

export interface Catalog {
  readonly entries: readonly Entry[];
  readonly patterns: readonly RegExp[];
  /** Who defines a key, or else the criterion that it is a sub-case of. */
  definers(key: string): Definers | undefined;
  hasFamilyOf(key: string): boolean;
}

export function keyOf(id: string): string {
  return idKey(isPositional(id) ? `REQ ${id}` : id);
}

export function catalogOf(features: readonly Feature[]): Catalog {
  const entries = features.flatMap((feature): Entry[] => [
    ...feature.criteria.map((criterion) => ({
      feature,
      id: criterion.id,
      criterion,
      requirement: criterion.scenario && phraseKey(criterion.scenario.requirement),
    })),
    ...(feature.retired ?? []).map((id) => ({ feature, id })),
  ]);
  const byKey = new Map<string, Map<Feature, Entry[]>>();
  const parents = new Map<string, Set<Feature>>();
  for (const entry of entries) {
    const { feature, id, criterion } = entry;
    const names = criterion?.scenario && new Set([id, criterion.scenario.name].map(scenarioKey));
    for (const key of names ?? [keyOf(id)]) {
      const definers = byKey.get(key) ?? new Map<Feature, Entry[]>();
      byKey.set(key, definers.set(feature, [...(definers.get(feature) ?? []), entry]));
      const parent = parentKey(key);
      if (parent) parents.set(parent, (parents.get(parent) ?? new Set()).add(feature));
    }
  }
  const families = new Set([...byKey.keys()].map(stemOf));

  const withSubCases = new Map<string, Definers | undefined>();
  const definers = (key: string): Definers | undefined => {
    const parent = parentKey(key);
    if (!parent) return byKey.get(key);
    if (!withSubCases.has(key)) {
      // Where a spec lists the sub-cases of a criterion, any other is a slip of the finger.
      const inherited = [...(definers(parent) ?? [])].filter(
        ([feature]) => !parents.get(parent)?.has(feature),
      );
      const all = new Map([...inherited, ...(byKey.get(key) ?? [])]);
      withSubCases.set(key, all.size > 0 ? all : undefined);
    }
    return withSubCases.get(key);
  };
  const patterns = [...new Set(features.flatMap(({ idPattern }) => idPattern ?? []))];
  return {
    entries,
    patterns: patterns.map((pattern) => compileIdPattern(pattern, 'g')),
    definers,
    hasFamilyOf: (key) => families.has(stemOf(key)),
  };
}
