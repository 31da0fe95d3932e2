import { types } from 'node:util';
import { gripOn, type Seen, type WrittenGrip } from '../../behavioral/grip.js';
import { describeValue } from './describe-value.js';

/** What the marks have told of a value. */
export interface Hold {
  readonly grip: WrittenGrip;
  /** `expect` gets only a shadow of it. */
  readonly behind?: boolean;
  readonly way?: string;
  readonly fields?: readonly string[];
}

/** Reads the note of a mark. */
export function holdOf(note: string): Hold {
  const [grip, way] = note.split(' ');
  return { grip: grip as WrittenGrip, way };
}

/** What an assertion holds of a value. None of the user's code runs for that. */
export function heldOf(value: unknown, hold: Hold, scrub: (text: string) => string): Seen[] {
  const { grip, way, fields } = hold;
  // A size such as "L" is no measure of its object.
  if (grip === 'size-field' && typeof ownField(value, 'size')?.value === 'string') return [];
  const picked = fields?.map((path) => fieldAt(value, path));
  const seen = (part: unknown) => seenOf(part, describeValue(part, scrub), hold);
  if (!picked?.every((field) => field !== undefined)) return [{ ...seen(value), ...(way && { way }) }];
  return picked.map((field, at) => ({
    ...seen(field.value),
    ...(way && { way: `${way}.${fields?.[at]}` }),
    named: true,
  }));
}

function seenOf(value: unknown, text: string, { grip, behind }: Hold): Seen {
  if (grip !== 'presence' && grip !== 'truth') return { grip: gripOn(text, grip), text };
  // That a pattern matched is a check of content.
  if (ownField(value, 'index') && ownField(value, 'input')) return { grip: 'part', text };
  // The matcher refuses it, as in a wait's early tries, or lets it slip.
  const isMissing = !behind && (value === undefined || value === null);
  return { grip: isMissing ? 'presence' : gripOn(text, grip), text };
}

function fieldAt(value: unknown, path: string) {
  return path
    .split('.')
    .reduce<{ value: unknown } | undefined>((at, key) => ownField(at?.value, key), { value });
}

function ownField(value: unknown, key: string): { value: unknown } | undefined {
  if (typeof value !== 'object' || value === null || types.isProxy(value)) return undefined;
  const field = Object.getOwnPropertyDescriptor(value, key);
  return field && 'value' in field ? { value: field.value } : undefined;
}
