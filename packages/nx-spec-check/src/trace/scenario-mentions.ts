import type { Feature } from '../spec/model.js';
import { SCENARIO } from '../spec/vocabulary.js';
import { qualifierBefore, type Mention } from './mention.js';
import { phraseFinder, phraseKey, type Phrase } from './phrases.js';

const MARKER = new RegExp(String.raw`${SCENARIO}\s?:[^\p{L}\p{N}]*`, 'giu');
const OPENS = /(?:^|[:;,|/>›([{"“「]|\s[\p{Pd}'‘])[^\p{L}\p{N}]*$/u;
const CLOSES = /^[^\p{L}\p{N}]*?(?:$|[:;,|/>›()[\]}"”」]|[\p{Pd}'’]\s)/u;

/** Keeps the keys of names apart from those of IDs. */
const NAME = '"';

export function scenarioKey(name: string): string {
  return NAME + phraseKey(name);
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
      (text.includes(':') ? [...text.matchAll(MARKER)] : []).map(({ 0: marker, index }) => [
        index + marker.length,
        index,
      ]),
    );
    const mentions: ScenarioMention[] = [];
    for (const phrase of find(text)) {
      const marker = marked.get(phrase.start);
      if (!phrase.values.includes('scenario') || !standsOut(text, phrase, marker !== undefined)) continue;
      marked.delete(phrase.start);
      mentions.push({
        written: text.slice(phrase.start, phrase.end),
        keys: [NAME + phrase.key],
        qualifier: marker === undefined ? undefined : qualifierBefore(text, marker),
        binding: 'always',
        isRequirement: marker === undefined && phrase.values.includes('requirement'),
      });
    }
    for (const start of marked.keys()) {
      const written = text.slice(start, start + 200).trim();
      if (written !== '') mentions.push({ written, keys: [scenarioKey(written)], binding: 'always' });
    }
    return mentions;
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
