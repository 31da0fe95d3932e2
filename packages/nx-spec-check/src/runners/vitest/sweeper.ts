import { createRequire, syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { BuiltIns, LANGUAGE, platform } from '../probe/built-ins.js';
import { Snapshot } from '../probe/snapshot.js';
import { Timers } from '../probe/timers.js';
import { domReset } from './dom-reset.js';

const require = createRequire(import.meta.url);

/** Puts the worker back as it was before a job, so that nothing a mutant did can reach the next one. */
export class Sweeper {
  readonly #root: string;
  readonly #timers = new Timers();
  #clean?: ReturnType<Sweeper['capture']>;

  constructor(root: string) {
    this.#root = resolve(root);
  }

  begin(): void {
    this.#clean ??= this.capture();
  }

  /** Call the result once a package has loaded. What it did to the globals must stay, since it will not load again. */
  keepChanges(): () => boolean {
    const snapshots = this.#clean ? [this.#clean.globals, ...this.#clean.builtIns.snapshots] : [];
    const keepers = snapshots.map((snapshot) => snapshot.keepChanges());
    return () => keepers.map((keep) => keep()).includes(true);
  }

  /** Returns whether the worker is clean. An open socket or a property that cannot be removed spoils it. */
  async sweep(): Promise<boolean> {
    if (!this.#clean) return false;
    const { globals, builtIns, env, cwd, listeners, resetDom } = this.#clean;
    // One timer is Vitest's, which holds back its reports.
    const settled = await this.#timers.settle(1);
    resetDom?.();
    const restored = globals.restore() !== 'stuck' && builtIns.restore();
    // Each look at a variable is a call into Node, and a copy would take three.
    for (const name of Object.getOwnPropertyNames(process.env))
      if (!env.has(name)) Reflect.deleteProperty(process.env, name);
    for (const [name, value] of env) if (process.env[name] !== value) process.env[name] = value;
    if (process.cwd() !== cwd) process.chdir(cwd);
    for (const event of process.eventNames()) {
      for (const listener of process.rawListeners(event))
        if (!listeners.has(listener)) process.off(event, listener as () => void);
    }
    for (const file of Object.keys(require.cache)) {
      if (file.startsWith(this.#root) && !file.includes('node_modules'))
        Reflect.deleteProperty(require.cache, file);
    }
    return restored && settled;
  }

  private capture() {
    for (const owner of [globalThis, require('timers') as object]) this.#timers.watch(owner);
    syncBuiltinESMExports();
    const resetDom = domReset();
    const named = [...LANGUAGE, 'console', 'document'].map((name): unknown => Reflect.get(globalThis, name));
    return {
      globals: new Snapshot(globalThis, resetDom !== undefined),
      builtIns: new BuiltIns([...named, ...platform(), process, process.argv]),
      env: new Map(Object.entries(process.env)),
      cwd: process.cwd(),
      listeners: new Set(process.eventNames().flatMap((event) => process.rawListeners(event))),
      resetDom,
    };
  }
}
