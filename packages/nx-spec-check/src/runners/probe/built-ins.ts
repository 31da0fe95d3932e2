import { createRequire, syncBuiltinESMExports } from 'node:module';
import { runInNewContext } from 'node:vm';
import { Snapshot } from './snapshot.js';

const require = createRequire(import.meta.url);
const MODULES = [
  ...['fs', 'fs/promises', 'os', 'path', 'child_process', 'crypto', 'readline', 'util', 'url'],
  ...['http', 'https', 'net', 'dns', 'events', 'timers', 'timers/promises'],
];
/** Node opens these on their first use, which within a job would look like a pipe that a test left open. */
const STREAMS = [process.stdin, process.stdout, process.stderr];
const CAPITAL = /^[A-Z]/;

/** The globals that every realm has its own of. */
export const LANGUAGE = Object.getOwnPropertyNames(runInNewContext('globalThis')).filter((name) =>
  CAPITAL.test(name),
);

/** These objects, the classes and namespaces in them, such as `Intl.Collator`, and the prototypes behind all of those. */
export function withClasses(roots: readonly unknown[]): object[] {
  const found = new Set(roots.filter(isObject));
  for (const object of found) {
    const members = Object.getOwnPropertyNames(object)
      .filter((name) => name === 'prototype' || CAPITAL.test(name))
      .map((name): unknown => Reflect.getOwnPropertyDescriptor(object, name)?.value);
    for (const next of [Reflect.getPrototypeOf(object), ...members]) if (isObject(next)) found.add(next);
  }
  return [...found];
}

/** What the globals of this process hold besides the language: Node's classes, and those of a DOM. */
export function platform(): unknown[] {
  return Object.getOwnPropertyNames(globalThis)
    .filter((name) => CAPITAL.test(name) && !LANGUAGE.includes(name))
    .concat('crypto', 'performance', 'navigator')
    .map((name): unknown => Reflect.get(globalThis, name));
}

/** Node's modules, its streams and these other objects, which all jobs of a process share, as they are before the first. */
export class BuiltIns {
  readonly snapshots: readonly Snapshot[];
  readonly #exports: ReadonlySet<Snapshot>;

  constructor(others: readonly unknown[]) {
    const modules = MODULES.map((name) => require(name) as object);
    const all = new Map(
      withClasses([...modules, ...STREAMS, ...others]).map((each) => [each, new Snapshot(each)]),
    );
    this.snapshots = [...all.values()];
    this.#exports = new Set(modules.flatMap((each) => all.get(each) ?? []));
  }

  /** Returns whether all is as it was. */
  restore(): boolean {
    return this.snapshots.every((snapshot) => {
      const outcome = snapshot.restore();
      if (outcome === 'restored' && this.#exports.has(snapshot)) syncBuiltinESMExports();
      return outcome !== 'stuck';
    });
  }
}

function isObject(value: unknown): value is object {
  return Object(value) === value;
}
