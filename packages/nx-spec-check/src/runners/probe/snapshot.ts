const { defineProperty, deleteProperty, getOwnPropertyDescriptor, isExtensible, ownKeys } = Reflect;
const { is } = Object;

/** Vitest's own bookkeeping, and Node's, which both change as they go. */
const RUNNER_KEYS = /^__vitest|^__VITEST|^Symbol\((?:undici|nodejs)|^_(?:events|eventsCount)$/;

interface Slot {
  readonly descriptor: PropertyDescriptor;
  readonly value: unknown;
}

/** The own properties of one object, to put back later. */
export class Snapshot {
  readonly #object: object;
  readonly #throughAccessors: boolean;
  readonly #extensible: boolean;
  readonly #slots: Map<PropertyKey, Slot>;

  /** @param throughAccessors A DOM environment keeps what is assigned to a global behind a getter and a setter. */
  constructor(object: object, throughAccessors = false) {
    this.#object = object;
    this.#throughAccessors = throughAccessors;
    this.#extensible = isExtensible(object);
    this.#slots = this.#read();
  }

  restore(): 'untouched' | 'restored' | 'stuck' {
    if (isExtensible(this.#object) !== this.#extensible) return 'stuck';
    const results: boolean[] = [];
    let kept = 0;
    for (const key of ownKeys(this.#object)) {
      const slot = this.#slots.get(key);
      if (slot) kept++;
      if ((slot && this.#holds(key, slot)) || RUNNER_KEYS.test(String(key))) continue;
      results.push(slot ? this.#put(key, slot) : deleteProperty(this.#object, key));
    }
    if (kept < this.#slots.size) {
      for (const [key, slot] of this.#slots)
        if (!Object.hasOwn(this.#object, key)) results.push(this.#put(key, slot));
    }
    return results.length === 0 ? 'untouched' : results.includes(false) ? 'stuck' : 'restored';
  }

  /** What changes between this call and the call of its result becomes part of the snapshot. */
  keepChanges(): () => void {
    const before = this.#read();
    return () => {
      for (const [key, slot] of this.#read()) {
        const earlier = before.get(key);
        if (!earlier || !this.#holds(key, earlier)) this.#slots.set(key, slot);
      }
    };
  }

  #read(): Map<PropertyKey, Slot> {
    return new Map(
      ownKeys(this.#object).map((key) => {
        // Node defines some globals on their first use, which the read brings about.
        this.#valueOf(key, getOwnPropertyDescriptor(this.#object, key) ?? {});
        const descriptor = getOwnPropertyDescriptor(this.#object, key) ?? {};
        return [key, { descriptor, value: this.#valueOf(key, descriptor) }];
      }),
    );
  }

  #valueOf(key: PropertyKey, descriptor: PropertyDescriptor): unknown {
    if (!descriptor.set || !this.#throughAccessors) return descriptor.value;
    try {
      return Reflect.get(this.#object, key);
    } catch {
      return undefined;
    }
  }

  #holds(key: PropertyKey, slot: Slot): boolean {
    const descriptor = getOwnPropertyDescriptor(this.#object, key) ?? {};
    return descriptor.get === slot.descriptor.get && is(this.#valueOf(key, descriptor), slot.value);
  }

  #put(key: PropertyKey, { descriptor, value }: Slot): boolean {
    if (!defineProperty(this.#object, key, descriptor)) return false;
    return !(descriptor.set && this.#throughAccessors) || Reflect.set(this.#object, key, value);
  }
}
