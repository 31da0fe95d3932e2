import { imprint } from './imprint.js';
import { noteRemoved, noteSwept } from './removable.js';

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, isExtensible, ownKeys } = Reflect;
const { is } = Object;

/** The runners' own bookkeeping, and Node's, which all change as they go. */
const RUNNER_KEYS =
  /^__vitest|^__VITEST|^Symbol\((?:undici|nodejs|k[A-Z]|\$\$jest-protect)|^_(?:events|eventsCount)$/;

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
  /** What stood in a slot before a change was kept. */
  readonly #displaced = new Map<PropertyKey, Slot>();
  /** A quick check of the slots as they were at first. It cannot see behind an accessor. */
  #unchanged?: () => boolean;

  /** @param throughAccessors A DOM environment keeps what is assigned to a global behind a getter and a setter. */
  constructor(object: object, throughAccessors = false) {
    noteSwept(object);
    this.#object = object;
    this.#throughAccessors = throughAccessors;
    this.#extensible = isExtensible(object);
    this.#slots = new Map(ownKeys(object).map((key) => [key, this.#read(key)]));
    if (!throughAccessors) this.#unchanged = imprint(object);
  }

  restore(): 'untouched' | 'restored' | 'stuck' {
    if (isExtensible(this.#object) !== this.#extensible) return 'stuck';
    const changed = this.#changed();
    if (changed.length === 0) return 'untouched';
    const results = changed.map((key) => {
      const slot = this.#slots.get(key);
      const displaced = this.#displaced.get(key);
      // A package that took back its own patch remembers that, and would not expect to find it again.
      if (displaced && this.#holds(key, displaced)) return false;
      if (slot) return this.#put(key, slot);
      noteRemoved(this.#object, key);
      return deleteProperty(this.#object, key);
    });
    return results.includes(false) ? 'stuck' : 'restored';
  }

  /** What changes between this call and the call of its result becomes part of the snapshot. That tells whether anything did. */
  keepChanges(): () => boolean {
    const present = () => this.#changed().filter((key) => Object.hasOwn(this.#object, key));
    const before = new Map(present().map((key) => [key, this.#read(key)]));
    return () => {
      let kept = false;
      for (const key of present()) {
        const earlier = before.get(key);
        if (earlier && this.#holds(key, earlier)) continue;
        const slot = this.#slots.get(key);
        if (slot) this.#displaced.set(key, slot);
        this.#slots.set(key, this.#read(key));
        this.#unchanged = undefined;
        kept = true;
      }
      return kept;
    };
  }

  /** The properties that were added, replaced or deleted. */
  #changed(): PropertyKey[] {
    if (this.#unchanged?.()) return [];
    const changed: PropertyKey[] = [];
    let kept = 0;
    for (const key of ownKeys(this.#object)) {
      const slot = this.#slots.get(key);
      if (slot) kept++;
      if (!(slot && this.#holds(key, slot)) && !RUNNER_KEYS.test(String(key))) changed.push(key);
    }
    if (kept < this.#slots.size)
      for (const key of this.#slots.keys()) if (!Object.hasOwn(this.#object, key)) changed.push(key);
    return changed;
  }

  #read(key: PropertyKey): Slot {
    // Node defines some globals on their first use, which the read brings about.
    this.#valueOf(key, getOwnPropertyDescriptor(this.#object, key) ?? {});
    const descriptor = getOwnPropertyDescriptor(this.#object, key) ?? {};
    return { descriptor, value: this.#valueOf(key, descriptor) };
  }

  #valueOf(key: PropertyKey, descriptor: PropertyDescriptor): unknown {
    return descriptor.set && this.#throughAccessors ? this.#get(key) : descriptor.value;
  }

  #get(key: PropertyKey): unknown {
    try {
      return (this.#object as Record<PropertyKey, unknown>)[key];
    } catch {
      return undefined;
    }
  }

  #holds(key: PropertyKey, slot: Slot): boolean {
    // A read takes a fraction of the time of a descriptor.
    if (slot.value !== undefined && !slot.descriptor.get) return is(this.#get(key), slot.value);
    const descriptor = getOwnPropertyDescriptor(this.#object, key) ?? {};
    if (descriptor.get !== slot.descriptor.get || descriptor.set !== slot.descriptor.set) return false;
    const value = this.#valueOf(key, descriptor);
    // Some getters, such as happy-dom's `CSS`, make a new object each time.
    return is(value, slot.value) || !is(value, this.#valueOf(key, descriptor));
  }

  #put(key: PropertyKey, { descriptor, value }: Slot): boolean {
    if (!defineProperty(this.#object, key, descriptor)) return false;
    try {
      return !(descriptor.set && this.#throughAccessors) || Reflect.set(this.#object, key, value);
    } catch {
      return false;
    }
  }
}
