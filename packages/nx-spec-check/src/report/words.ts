import type { CriterionRef } from '../spec/model.js';
import type { Finding } from './model.js';

/** Control characters, line separators, and the marks that reorder text. */
const INVISIBLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out what would move the cursor, break the line or reorder it. */
export function visible(text: string): string {
  return text
    .toWellFormed()
    .replace(INVISIBLE, (character) =>
      character === '\t' ? '  ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

export function oneLine(text: string): string {
  return visible(text.replace(/\s+/g, ' ').trim());
}

export function clip(text: string, width: number): string {
  if (text.length <= width) return text;
  return `${text
    .slice(0, width - 1)
    .replace(/[\ud800-\udbff]$/, '')
    .trimEnd()}…`;
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

/** Rounds down, so that a score never shows as reaching a threshold that it missed. */
export function percent(score: number | undefined): string {
  return score === undefined ? '' : `${Math.floor(score)}%`;
}

export function placeOf({ file, line }: Pick<Finding, 'file' | 'line'>): string {
  if (file === undefined) return '';
  return line === undefined ? file : `${file}:${line}`;
}

/** Names criteria as a test would cite them: with the feature only where the ID alone is not enough. */
export function nameCriteria(criteria: readonly CriterionRef[], qualified: boolean): string {
  const names = criteria.slice(0, 6).map(({ feature, id }) => (qualified ? `${feature}/${id}` : id));
  return (
    names.join(', ') + (criteria.length > names.length ? ` and ${criteria.length - names.length} more` : '')
  );
}
