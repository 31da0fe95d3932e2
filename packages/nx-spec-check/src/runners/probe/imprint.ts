const { apply, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { is } = Object;
const lookUp = (part: string) => Reflect.get(Object.prototype, `__lookup${part}__`) as () => unknown;
const [lookUpGetter, lookUpSetter] = [lookUp('Getter'), lookUp('Setter')];

/**
 * Gives what tells whether an object's own properties are still as they are now. Thousands are checked after each job,
 * so this reads from flat lists, makes no descriptor, and leaves out what cannot change.
 */
export function imprint(object: object): () => boolean {
  const keys = ownKeys(object);
  const [dataKeys, accessorKeys]: [PropertyKey[], PropertyKey[]] = [[], []];
  const [values, accessors]: [unknown[], unknown[]] = [[], []];
  const lookUps: (() => unknown)[] = [];
  const noteAccessor = (key: PropertyKey, lookUp: () => unknown, found: unknown) => {
    accessorKeys.push(key);
    lookUps.push(lookUp);
    accessors.push(found);
  };
  for (const key of keys) {
    const { value, get, set, configurable, writable } = getOwnPropertyDescriptor(object, key) ?? {};
    if (!configurable && !writable) continue;
    if (!get) values[dataKeys.push(key) - 1] = value;
    if (value === undefined) noteAccessor(key, lookUpGetter, get);
    if (set) noteAccessor(key, lookUpSetter, set);
  }
  return () => {
    const present = ownKeys(object);
    if (present.length !== keys.length) return false;
    for (let at = 0; at < keys.length; at++) if (present[at] !== keys[at]) return false;
    for (let at = 0; at < accessors.length; at++)
      if (apply(lookUps[at] ?? lookUpGetter, object, [accessorKeys[at]]) !== accessors[at]) return false;
    try {
      for (let at = 0; at < values.length; at++)
        if (!is(object[dataKeys[at] as never], values[at])) return false;
    } catch {
      return false;
    }
    return true;
  };
}
