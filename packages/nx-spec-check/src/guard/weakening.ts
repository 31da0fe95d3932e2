import { isDeepStrictEqual } from 'node:util';
import type { Finding } from '../report/model.js';
import { clip } from '../report/words.js';
import { listOf } from './static-config.js';

/** Whether a new value checks less than the old. An absent value is `undefined`. */
export type Weakens = (before: unknown, after: unknown) => boolean;

/** When a change to a setting is a finding, and with which code. */
export interface SettingRule {
  readonly code: string;
  readonly weakens: Weakens;
}

export const changed: Weakens = (before, after) => !isDeepStrictEqual(before, after);
export const switchedOn: Weakens = (before, after) => Boolean(after) && changed(before, after);
export const switchedOff: Weakens = (before, after) => Boolean(before) && !after;

export function lowered(usual: number): Weakens {
  return (before, after) => !(Number(after ?? usual) >= Number(before ?? usual));
}

export const longer: Weakens = (before, after) =>
  listOf(after).some((item) => !listOf(before).some((old) => isDeepStrictEqual(old, item)));

/** For lists of globs. The first one that is set replaces a default, which may have held more. */
export const narrower: Weakens = (before, after) => {
  if (before === undefined) return after !== undefined;
  const split = (value: unknown, negated: boolean) =>
    listOf(value).filter((glob) => String(glob).startsWith('!') === negated);
  return longer(split(after, false), split(before, false)) || longer(split(before, true), split(after, true));
};

export function settingFinding(
  code: string,
  name: string,
  before: unknown,
  after: unknown,
  file: string,
): Finding {
  const show = (value: unknown) => (value === undefined ? 'unset' : clip(JSON.stringify(value), 120));
  return { code, message: `${name} went from ${show(before)} to ${show(after)}.`, file };
}
