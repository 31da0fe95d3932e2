/**
 * How closely an assertion holds a value.
 * - `exact`: equal to a value that is written out or named.
 * - `part`: any other check of its content, and every assertion whose kind is unknown.
 * - `size`, `class`: its length, the number of its calls, or what it is an instance of.
 * - `container`: only that it is a built-in one, such as a `Buffer`, whose content is read through methods.
 * - `presence`: only that it is there, or of some type.
 * - `shadow`: it is what the test made of another value, such as the result of `typeof`.
 */
export type Grip = 'exact' | 'part' | 'size' | 'class' | 'container' | 'presence' | 'shadow';

/**
 * What the source of an assertion shows.
 * - `truth` holds a boolean exactly, and little else.
 * - `size-field` is a read of `.size`, which may be a measure of its object, or a field like any other.
 */
export type WrittenGrip = Grip | 'truth' | 'size-field';

/** One value that a test handed to `expect`, or boiled down for it. */
export interface Seen {
  readonly grip: Grip;
  readonly text: string;
  /** How the test gets at it: a variable and the keys from there, with dots between. See `wayTo`. */
  readonly way?: string;
  /** It is a field that the assertion names, rather than all that `expect` got. */
  readonly named?: boolean;
}

/** Where there is no more to a value than the assertion looks at, the grip is on its content. */
export function gripOn(text: string, written: WrittenGrip): Grip {
  const bare = /^(?:undefined$|null$|<)/.test(text);
  if (written === 'truth') return bare || /^(?:true|false)$/.test(text) ? 'part' : 'presence';
  if (written === 'presence') return bare ? 'part' : written;
  if (written === 'size-field') return 'size';
  // The length of a text says less about it than the length of a list.
  return written === 'size' && text.startsWith('"') ? 'part' : written;
}

export function holdsContent({ grip }: Seen): boolean {
  return grip === 'exact' || grip === 'part';
}

/**
 * Whether a value is only looked over before a closer assertion on something in it, as in
 * `expect(order).toBeDefined(); expect(order.total).toBe(12)`. Such a step must not make a test worse.
 */
export function isPrelude(value: Seen, all: readonly Seen[]): boolean {
  if (holdsContent(value) || value.grip === 'shadow') return false;
  const isCloser = (other: Seen) =>
    value.grip === 'class' ||
    (mayLeadTo(value, other) && (value.grip === 'container' || hasPart(value.text, other.text)));
  // Any closer assertion excuses a check of a class, so one further down says nothing of the rest of this value.
  const isNextStep = (other: Seen) =>
    !other.named &&
    mayLeadTo(value, other) &&
    (other.grip !== 'class' || depthOf(other) === depthOf(value)) &&
    isPrelude(other, all);
  return all.some((other) => (holdsContent(other) ? isCloser(other) : value.named && isNextStep(other)));
}

/**
 * Whether another value may be this one or lie in it. Two fields of one variable do not, whatever they hold. For a
 * named field, the test's source has to show it.
 */
export function mayLeadTo(value: Seen, other: Seen): boolean {
  if (!value.way || !other.way) return !value.named;
  if (value.named) return startsWith(other.way, value.way);
  const [own = [], others = []] = [value.way, other.way].map((way) => way.replace(/=\d+/g, '').split('.'));
  const mayBe = (key: string, at: number) => key === '?' || [key, '?'].includes(others[at] ?? key);
  return own[0] !== others[0] || own.every(mayBe);
}

function depthOf({ way = '' }: Seen): number {
  return way.split('.').length;
}

/** Two variables that keep one field may have read it at different times, and a `?` may be any two keys. */
function startsWith(way: string, start: string): boolean {
  const steps = way.split('.');
  return (
    !start.includes('?') && start.split('.').every((step, at) => `${steps[at] ?? ''}=`.startsWith(`${step}=`))
  );
}

/** Whether a value's text holds that of another, as `[1, 5]` does `1`, and `115` does not. */
export function hasPart(text: string, part: string): boolean {
  return /^[\w.-]+$/.test(part) ? text.split(/[^\w.-]+/).includes(part) : text.includes(part);
}
