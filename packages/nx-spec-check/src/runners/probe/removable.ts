const swept = new WeakSet<object>();
const changed = new WeakSet<ObjectConstructor>();

export function noteSwept(object: object): void {
  swept.add(object);
}

/**
 * Tests often add a missing API with `Object.defineProperty` and leave out `configurable`. No sweep could take that
 * away again, so each job would cost a new worker. In this realm, such a property can be removed unless the test says no.
 */
export function keepRemovable(realm: ObjectConstructor): void {
  if (changed.has(realm)) return;
  changed.add(realm);
  const { defineProperty: define, hasOwn } = realm;
  realm.defineProperty = function defineProperty(object, key, descriptor) {
    const open = swept.has(object as object) && !hasOwn(object as object, key);
    return define(object, key, open ? { configurable: true, ...descriptor } : descriptor);
  };
}
