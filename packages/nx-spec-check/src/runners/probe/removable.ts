/** For each object that is swept, the properties that are configurable only so that the sweep can remove them. */
const loosened = new WeakMap<object, Set<PropertyKey>>();
const changed = new WeakSet<ObjectConstructor>();
let exact = false;

export function noteSwept(object: object): void {
  if (!loosened.has(object)) loosened.set(object, new Set());
}

export function noteRemoved(object: object, key: PropertyKey): void {
  loosened.get(object)?.delete(key);
}

/** While this is on, every property is defined as it was asked for. */
export function defineExactly(on: boolean): void {
  exact = on;
}

/**
 * Tests often add a missing API with `Object.defineProperty` and leave out `configurable`. No sweep could take that
 * away again, so each job would cost a new worker. In this realm, such a property can be removed unless the test says no.
 */
export function keepRemovable(realm: ObjectConstructor): void {
  if (changed.has(realm)) return;
  changed.add(realm);
  const { defineProperty: define, getOwnPropertyDescriptor } = realm;
  realm.defineProperty = function defineProperty(object, key, descriptor) {
    const keys = exact ? undefined : loosened.get(object as object);
    if (!keys) return define(object, key, descriptor);
    const present = getOwnPropertyDescriptor(object, key);
    // A stand-in throws where the fixed property would have. A spy hands back the `configurable` that it read.
    if (present && keys.has(key)) define(define({}, key, fixed(present)), key, fixed(descriptor));
    if (present || 'configurable' in descriptor) return define(object, key, descriptor);
    define(object, key, { ...descriptor, configurable: true });
    keys.add(key);
    return object;
  };
}

function fixed(descriptor: PropertyDescriptor): PropertyDescriptor {
  return { ...descriptor, configurable: false };
}
