import os from 'node:os';

type Realm = Pick<typeof globalThis, 'Date' | 'Intl' | 'process'> & { Temporal?: { Now: object } };
type Member = readonly [owner: object, key: PropertyKey];

const { apply, defineProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

const allOf = (owner: object = {}) =>
  ownKeys(owner).flatMap((key): Member[] => (key === 'constructor' ? [] : [[owner, key]]));

const SHARED: readonly Member[] = [
  [process.hrtime, 'bigint'],
  [os, 'uptime'],
  [Event.prototype, 'timeStamp'],
  ...allOf(Performance.prototype),
];

/** A stand-in for `Date` itself would not be the constructor of any date, so every use of a date counts. */
function clocksOf({ Date, Intl, Temporal }: Realm): Member[] {
  return [
    [Date, 'now'],
    [Intl.DateTimeFormat.prototype, 'format'],
    [Intl.DateTimeFormat.prototype, 'formatToParts'],
    ...allOf(Date.prototype),
    ...allOf(Temporal?.Now),
  ];
}

/**
 * Has `Date.now()` and `performance.now()` run ahead, in a test's global scope and in that of its environment.
 * @param lead By how many milliseconds, at a given moment.
 * @param onTrueTime Is told of each other call by which code can learn the time.
 * @returns What puts the clocks back.
 */
export function setClocksAhead(scope: object, lead: () => number, onTrueTime: () => void): () => void {
  const ahead: ProxyHandler<() => number> = {
    apply: (read, self, args) => Number(apply(read, self, args)) + lead(),
  };
  const telling: ProxyHandler<() => unknown> = {
    apply: (read, self, args) => (onTrueTime(), apply(read, self, args) as unknown),
  };
  // Node itself reads the clock of the real `process`, for the probe.
  const copied = ['hrtime', 'uptime'].map((key): Member => [(scope as Realm).process, key]);
  const wrappers = new Set<unknown>();
  const undo = [...SHARED, ...copied, ...clocksOf(globalThis), ...clocksOf(scope as Realm)].map(
    ([owner, key]) => {
      const own = getOwnPropertyDescriptor(owner, key);
      const part = own?.get ? 'get' : 'value';
      const read: unknown = own?.[part];
      // The `globals` of a config may hand the outer `Date` to the tests.
      if (!own || typeof read !== 'function' || wrappers.has(read)) return undefined;
      const wrapper = new Proxy(read, key === 'now' ? ahead : telling);
      wrappers.add(wrapper);
      defineProperty(owner, key, { [part]: wrapper });
      return () => defineProperty(owner, key, own);
    },
  );
  return () => undo.forEach((each) => each?.());
}
