import { hash } from 'node:crypto';
import { types } from 'node:util';

const MAX_NODES = 1000;
const MAX_DEPTH = 10;
const MAX_TEXT = 2000;
const MAX_HASHED = 1 << 20;

const { getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;
const quote = JSON.stringify;
const typedArrayPart = (name: string) =>
  getOwnPropertyDescriptor(getPrototypeOf(Uint8Array.prototype), name)?.get;
const [bufferOf, offsetOf, sizeOf] = ['buffer', 'byteOffset', 'byteLength'].map(typedArrayPart);
const sourceOf = getOwnPropertyDescriptor(RegExp.prototype, 'source')?.get;
const hrefOf = getOwnPropertyDescriptor(URL.prototype, 'href')?.get;
const timeOf = Date.prototype.getTime;

interface Walk {
  nodes: number;
  readonly parents: object[];
  readonly scrub: (text: string) => string;
}

/**
 * Writes a value as bounded text without running any of the user's code. Values that `toEqual` holds equal
 * (other key order, `undefined` properties, another class) give the same text.
 */
export function describeValue(value: unknown, scrub: (text: string) => string = (text) => text): string {
  try {
    return shorten(describe(value, { nodes: MAX_NODES, parents: [], scrub }));
  } catch {
    return '[unreadable]';
  }
}

/** What a promise was rejected with. As with `toThrow`, the wording of an error is not the assertion's subject. */
export function describeRejection(value: unknown): unknown {
  return types.isNativeError(value) ? 'rejected with an error' : value;
}

function shorten(text: string): string {
  if (text.length <= MAX_TEXT) return text;
  return `${text.slice(0, MAX_TEXT)}… (${text.length} characters, ${hash('sha1', text.slice(0, MAX_HASHED)).slice(0, 8)})`;
}

function describe(value: unknown, walk: Walk): string {
  walk.nodes--;
  if (typeof value === 'string') return quote(shorten(value.length > MAX_HASHED ? value : walk.scrub(value)));
  if (typeof value === 'bigint') return `${value}n`;
  if (value === null || (typeof value !== 'object' && typeof value !== 'function')) {
    return Object.is(value, -0) ? '-0' : String(value);
  }
  if (types.isProxy(value)) return '[Proxy]';
  if (walk.parents.includes(value)) return '[Circular]';
  if (walk.nodes < 0 || walk.parents.length >= MAX_DEPTH) return '…';
  walk.parents.push(value);
  const text = describeObject(value, walk);
  walk.parents.pop();
  return text;
}

function describeObject(value: object, walk: Walk): string {
  if (typeof value === 'function') {
    // `mock` is the test runner's own accessor.
    if (own(value, '_isMockFunction') !== true) return '[Function]';
    return `[mock called with ${describe((value as { mock?: { calls: unknown } }).mock?.calls, walk)}]`;
  }
  if (Array.isArray(value)) {
    const items: string[] = [];
    for (let i = 0; i < value.length && walk.nodes > 0; i++) items.push(property(value, i, walk));
    if (items.length < value.length) items.push(`… ${value.length} items`);
    return `[${items.join(', ')}]`;
  }
  const prototype: unknown = getPrototypeOf(value);
  return (prototype !== Object.prototype && describeBuiltIn(value, walk)) || properties(value, walk);
}

function describeBuiltIn(value: object, walk: Walk): string | undefined {
  if (types.isPromise(value)) return '[Promise]';
  if (types.isDate(value)) return `Date(${timeOf.call(value)})`;
  if (types.isRegExp(value)) return `/${sourceOf?.call(value)}/`;
  if (getPrototypeOf(value) === URL.prototype) return `URL(${describe(hrefOf?.call(value), walk)})`;
  if (types.isNativeError(value))
    return `Error(${property(value, 'message', walk)}) ${properties(value, walk)}`;
  if (types.isMap(value)) return `Map {${entries(Map.prototype.entries.call(value), walk)}}`;
  if (types.isSet(value)) return `Set {${entries(Set.prototype.values.call(value), walk)}}`;
  if (types.isTypedArray(value)) {
    const size = sizeOf?.call(value) as number;
    const bytes = Buffer.from(bufferOf?.call(value), offsetOf?.call(value), Math.min(size, MAX_TEXT));
    return `Bytes(${size}: ${bytes.toString('hex')})`;
  }
  return describeDomNode(value, walk);
}

/** A node is what a reader sees of it: its name and text, read with the DOM's own accessors. */
function describeDomNode(value: object, walk: Walk): string | undefined {
  for (let link = getPrototypeOf(value); link && !types.isProxy(link); link = getPrototypeOf(link)) {
    if (!Object.hasOwn(link, 'DOCUMENT_POSITION_PRECEDING')) continue;
    const read = (name: string): unknown => getOwnPropertyDescriptor(link, name)?.get?.call(value);
    return `<${String(read('nodeName')).toLowerCase()}>${describe(read('textContent'), walk)}`;
  }
  return undefined;
}

function entries(items: Iterable<unknown>, walk: Walk): string {
  const texts: string[] = [];
  for (const item of items) {
    if (walk.nodes <= 0) break;
    texts.push(describe(item, walk));
  }
  return texts.sort().join(', ');
}

function properties(value: object, walk: Walk): string {
  const texts: string[] = [];
  for (const key of keys(value).slice(0, MAX_NODES).sort()) {
    if (walk.nodes <= 0) break;
    const text = key === 'stack' ? 'undefined' : property(value, key, walk);
    if (text !== 'undefined') texts.push(`${walk.scrub(key.slice(0, MAX_TEXT))}: ${text}`);
  }
  return `{${texts.join(', ')}}`;
}

function property(value: object, key: string | number, walk: Walk): string {
  const descriptor = getOwnPropertyDescriptor(value, key);
  return descriptor?.get ? '[Getter]' : describe(descriptor?.value, walk);
}

function own(value: object, key: string): unknown {
  return getOwnPropertyDescriptor(value, key)?.value;
}
