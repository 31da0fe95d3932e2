const { apply, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { is } = Object;
const lookUpGetter = Reflect.get(Object.prototype, '__lookupGetter__') as (key: PropertyKey) => unknown;

/**
 * Gives what tells whether an object's own properties are still as they are now. Thousands are checked after each job,
 * so this reads from flat lists, makes no descriptor, and leaves out what cannot change.
 */
export function imprint(object: object): () => boolean {
  const keys = ownKeys(object);
  const [dataKeys, getterKeys]: [PropertyKey[], PropertyKey[]] = [[], []];
  const [values, getters]: [unknown[], unknown[]] = [[], []];
  for (const key of keys) {
    const { value, get, configurable, writable } = getOwnPropertyDescriptor(object, key) ?? {};
    if (!configurable && !writable) continue;
    if (!get) values[dataKeys.push(key) - 1] = value;
    if (value === undefined) getters[getterKeys.push(key) - 1] = get;
  }
  return () => {
    const present = ownKeys(object);
    if (present.length !== keys.length) return false;
    for (let at = 0; at < keys.length; at++) if (present[at] !== keys[at]) return false;
    for (let at = 0; at < getters.length; at++)
      if (apply(lookUpGetter, object, [getterKeys[at]]) !== getters[at]) return false;
    try {
      for (let at = 0; at < values.length; at++)
        if (!is(object[dataKeys[at] as never], values[at])) return false;
    } catch {
      return false;
    }
    return true;
  };
}
