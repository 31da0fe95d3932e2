import type { Feature } from '../spec/model.js';
import { SCENARIO } from '../spec/vocabulary.js';
import { qualifierBefore, type Mention } from './mention.js';
import { phraseFinder, phraseKey, type Phrase } from './phrases.js';

const MARKER = new RegExp(String.raw`${SCENARIO}\s*:[\s"'“‘「]*`, 'giu');
const OPENS = /(?:^|[:;,|/>›([{"“「]|\s[\p{Pd}'‘])[^\p{L}\p{N}]*$/u;
const CLOSES = /^[^\p{L}\p{N}]*?(?:$|[:;,|/>›()[\]}"”」]|[\p{Pd}'’]\s)/u;

export function scenarioKey(name: string): string {
  return `"${phraseKey(name)}`;
}

export interface ScenarioMention extends Mention {
  /** A requirement has the same name, and may be what is meant. */
  readonly isRequirement?: boolean;
}

/**
 * Finds scenarios by name. A name counts when it fills a part of the title, or anywhere when it is too long to be
 * there by chance. After "Scenario:" it must be the whole of what follows.
 */
export function scenarioMentions(features: readonly Feature[]): (text: string) => ScenarioMention[] {
  const names = features.flatMap(({ criteria }) =>
    criteria.flatMap(({ id, scenario }): [string, 'scenario' | 'requirement'][] =>
      scenario
        ? [
            [id, 'scenario'],
            [scenario.name, 'scenario'],
            [scenario.requirement, 'requirement'],
          ]
        : [],
    ),
  );
  if (names.length === 0) return () => [];
  const find = phraseFinder(names);
  return (text) => {
    const marked = new Map(
      [...text.matchAll(MARKER)].map(({ 0: marker, index }) => [index + marker.length, index]),
    );
    const mentions = find(text).flatMap((phrase): ScenarioMention[] => {
      const from = [...marked.keys()].find(
        (end) => end <= phrase.start && !/[\p{L}\p{N}]/u.test(text.slice(end, phrase.start)),
      );
      if (!phrase.values.includes('scenario') || !standsOut(text, phrase, from !== undefined)) return [];
      const qualifier = from === undefined ? undefined : qualifierBefore(text, marked.get(from) ?? 0);
      marked.delete(from ?? -1);
      const written = text.slice(phrase.start, phrase.end);
      const isRequirement = from === undefined && phrase.values.includes('requirement');
      return [{ written, keys: [scenarioKey(written)], qualifier, binding: 'always', isRequirement }];
    });
    const unknown = [...marked.keys()]
      .map((end) => text.slice(end).trim())
      .filter((written) => written !== '');
    return [
      ...mentions,
      ...unknown.map((written): Mention => ({ written, keys: [scenarioKey(written)], binding: 'always' })),
    ];
  };
}

function standsOut(text: string, { start, end }: Phrase<unknown>, marked: boolean): boolean {
  const closes = CLOSES.test(text.slice(end, end + 20));
  if (marked) return closes;
  const name = text.slice(start, end);
  const isLong =
    name.split(/[\s_]+|(?<=\p{Ll})(?=\p{Lu})/u).length >= 3 ||
    (/[^\0-\u0dff]/.test(name) && name.length >= 6);
  return isLong || (closes && OPENS.test(text.slice(Math.max(0, start - 20), start)));
}
