import { parentKey } from '../spec/ids.js';
import { LIMITS } from '../spec/limits.js';
import type { Catalog, Definers, Entry } from './catalog.js';
import type { FeatureChooser } from './choose-feature.js';
import type { Mention } from './mention.js';
import type { TestOutcome } from './model.js';
import { phraseKey } from './phrases.js';

export type Resolution =
  | { readonly kind: 'cited'; readonly entry: Entry }
  | { readonly kind: 'unknown' | 'unknown-feature' | 'long-range'; readonly mention: Mention }
  | { readonly kind: 'retired' | 'ambiguous'; readonly mention: Mention; readonly entries: readonly Entry[] };

export interface Resolver {
  readonly catalog: Catalog;
  readonly chooser: FeatureChooser;
}

/** What a mention in a test stands for: nothing, one criterion, those of a range, or a fault. */
export function resolve(mention: Mention, test: TestOutcome, resolver: Resolver): Resolution[] {
  const first = resolveOne(mention, test, resolver);
  if (!mention.through || first?.kind !== 'cited') return first ? [first] : [];
  const { feature } = first.entry;
  const last = resolveOne(
    { ...mention.through, keys: mention.keys.map((key) => alike(key, mention)), qualifier: feature.id },
    test,
    resolver,
  );
  if (last?.kind !== 'cited') return last ? [first, last] : [first];
  const key =
    mention.keys.find((each) => resolver.catalog.definers(each)?.has(feature)) ?? mention.prefix?.key ?? '';
  const between = keysBetween(key, alike(key, mention));
  if (!between) return [{ kind: 'long-range', mention }];
  const entries = between.flatMap((each) => resolver.catalog.definers(each)?.get(feature) ?? []);
  return [
    first,
    ...entries.filter(({ criterion }) => criterion).map((entry) => ({ kind: 'cited' as const, entry })),
    last,
  ];
}

/** The key of a range's end, with the prefix that `key` has. */
function alike(key: string, { keys, through }: Mention): string {
  const [own = '', end = ''] = [keys.at(-1), through?.keys.at(-1)];
  return key.endsWith(own) ? key.slice(0, -own.length) + end : end.slice(own.length - key.length);
}

/** Nothing when there are too many. Ends that differ before their last part have no keys between them. */
function keysBetween(from: string, to: string): string[] | undefined {
  const [head, otherHead] = [from, to].map((key) => key.replace(/[^-]*$/, ''));
  const [a = '', b = ''] = [from, to].map((key) => key.slice(head?.length));
  const lettered = parentKey(from) !== undefined && /^[A-Z]{2}$/.test(a + b);
  const [low, high] = lettered ? [a.charCodeAt(0), b.charCodeAt(0)] : [Number(a), Number(b)];
  if (head !== otherHead || !(low < high)) return [];
  if (high - low >= LIMITS.rangeLength) return undefined;
  return Array.from(
    { length: high - low - 1 },
    (_, at) => head + (lettered ? String.fromCharCode(low + at + 1) : `${low + at + 1}`),
  );
}

function resolveOne(mention: Mention, test: TestOutcome, resolver: Resolver): Resolution | undefined {
  const { catalog, chooser } = resolver;
  const { keys, qualifier, binding } = mention;
  const definers = definersOf(mention, resolver);
  if (!definers) {
    const binds =
      binding === 'always' ||
      (binding === 'family' && [...keys, mention.prefix?.key ?? ''].some(catalog.hasFamilyOf));
    const kind =
      qualifier !== undefined && chooser.called(qualifier).length === 0 ? 'unknown-feature' : 'unknown';
    return binds ? { kind, mention } : undefined;
  }
  const fitting = byRequirement(definers, test);
  const entries: Entry[] = [];
  for (const feature of chooser.choose(fitting, test)) entries.push(...(fitting.get(feature) ?? []));
  const [entry] = entries;
  if (!entry || entries.length > 1) return { kind: 'ambiguous', mention, entries };
  return entry.criterion ? { kind: 'cited', entry } : { kind: 'retired', mention, entries };
}

function definersOf(
  { keys, qualifier, prefix }: Mention,
  { catalog, chooser }: Resolver,
): Definers | undefined {
  const within = (key: string, name?: string) => {
    const definers = catalog.definers(key);
    if (!definers || name === undefined) return definers;
    const named = chooser.called(name).filter((feature) => definers.has(feature));
    return named.length > 0
      ? new Map(named.map((feature) => [feature, definers.get(feature) ?? []]))
      : undefined;
  };
  for (const key of keys) {
    const definers = within(key, qualifier);
    if (definers) return definers;
  }
  return prefix && within(prefix.key, prefix.name);
}

/** Scenarios that share a name are told apart by their requirement, and then by their punctuation. */
function byRequirement(definers: Definers, { titles, comments = [] }: TestOutcome): Definers {
  const [first] = definers.values();
  if (!first?.[0]?.requirement || (definers.size === 1 && first.length === 1)) return definers;
  let entries = [...definers.values()].flat();
  const text = [...titles, ...comments].join('\n').toLowerCase();
  const key = phraseKey(text);
  const keep = (fit: (entry: Entry) => number) => {
    const fits = entries.map(fit);
    const best = fits.reduce((a, b) => Math.max(a, b));
    entries = entries.filter((_, at) => fits[at] === best);
  };
  const { length } = entries;
  keep(({ requirement = '' }) => (key.includes(requirement) ? requirement.length : 0));
  // Across features, a difference in punctuation is more likely chance than meaning.
  if (entries.every(({ feature }) => feature === entries[0]?.feature))
    keep(({ criterion }) => Number(text.includes(criterion?.scenario?.name.toLowerCase() ?? '')));
  return entries.length === length ? definers : Map.groupBy(entries, ({ feature }) => feature);
}
