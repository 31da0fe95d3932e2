import { isBuiltin, Module } from 'node:module';
import { dirname } from 'node:path';
import { performance } from 'node:perf_hooks';
import { findFrom } from '../installed.js';
import { loseTrack } from '../probe/switchboard.js';
import type { PackageUse } from '../protocol.js';
import { PackageReloader } from './reload-packages.js';
import type { Sweeper } from './sweeper.js';

type Import = (id: string) => Promise<unknown>;
type Hook = (...args: unknown[]) => unknown;

const now = performance.now.bind(performance);
const HOOKS = ['beforeAll', 'afterAll', 'beforeEach', 'afterEach'];
/** Vitest itself, and compilers' helpers, which hold no state. */
const STATELESS =
  /[\\/](?:vitest|@vitest|vite|tslib|@swc[\\/]helpers|@babel[\\/]runtime|@oxc-project[\\/]runtime)[\\/]/;
/** These keep state for a mounted tree only, so a passing control run shows that they are clean. */
const KNOWN =
  /node_modules[\\/](?:react|react-dom|preact|vue|@vue|svelte|solid-js|@testing-library|rxjs|chai)[\\/]/;

/**
 * Node loads a package once per process. This gives a later job what that first import did to the test file,
 * and tells whether a job used a package in which state could survive.
 */
export class Packages {
  readonly #sweeper: Sweeper;
  readonly #hooks = new Map<string, (readonly [string, unknown[]])[]>();
  readonly #loaded = new Set<string>();
  readonly #reloader = new PackageReloader((path) => STATELESS.test(path) || KNOWN.test(path));
  /** How many packages are loading. What a package requires meanwhile is part of that. */
  #loading = 0;
  #use: PackageUse = { residue: 'none' };

  constructor(sweeper: Sweeper) {
    this.#sweeper = sweeper;
  }

  watch(runner: object): void {
    const { moduleRunner, __vitest_executor: executor } = runner as {
      moduleRunner?: { evaluator: Record<string, Import> };
      __vitest_executor?: Record<string, Import>;
    };
    const [owner, method] = moduleRunner
      ? [moduleRunner.evaluator, 'runExternalModule']
      : [executor, 'interopedImport'];
    const load = owner?.[method]?.bind(owner);
    if (!owner || !load) throw new Error('This Vitest version loads packages in an unknown way');
    owner[method] = (id) => (isBuiltin(id) || STATELESS.test(id) ? load(id) : this.#import(id, load));
    this.#watchRequire();
  }

  /** The packages that may hold state start anew. */
  reload(): void {
    for (const id of this.#hooks.keys()) if (!KNOWN.test(id)) this.#hooks.delete(id);
    this.#reloader.reload();
  }

  takeUse(): PackageUse {
    const use = this.#use;
    this.#use = { residue: 'none' };
    return use.residue === 'none' && 'document' in globalThis ? { residue: 'known' } : use;
  }

  /** Vitest leaves `require` to Node. */
  #watchRequire(): void {
    const { require } = Module.prototype;
    const watched = (parent: Module, id: string): unknown => {
      const load = (): unknown => require.call(parent, id);
      if (!/^[@\w]/.test(id) || isBuiltin(id) || !parent.filename) return load();
      const direct = !parent.filename.includes('node_modules');
      if (this.#loading > 0 && !direct) return load();
      // A library that mocks `require` can give a module that no file holds.
      const file = findFrom(dirname(parent.filename), id);
      if (!file?.includes('node_modules') || STATELESS.test(file)) return load();
      const end = this.#begin(file, direct);
      try {
        return load();
      } finally {
        end();
      }
    };
    Module.prototype.require = function (this: Module, id: string) {
      return watched(this, id);
    };
  }

  async #import(id: string, load: Import): Promise<unknown> {
    const end = this.#begin(id, true);
    try {
      return await this.#load(id, load);
    } finally {
      end();
    }
  }

  /** @param direct The project asks for it, and not another package. */
  #begin(id: string, direct: boolean): () => void {
    const keep = this.#loaded.has(id) ? undefined : this.#sweeper.keepChanges();
    const started = now();
    this.#loaded.add(id);
    this.#loading++;
    return () => {
      const { residue, packageMs = 0 } = this.#use;
      if (direct && !KNOWN.test(id))
        this.#use = { residue: 'unknown', packageMs: packageMs + now() - started };
      else if (direct && residue === 'none') this.#use = { residue: 'known' };
      this.#loading--;
      // No reload takes away what it has put among the globals.
      if (keep?.() && !KNOWN.test(id)) loseTrack();
    };
  }

  async #load(id: string, load: Import): Promise<unknown> {
    const scope = globalThis as unknown as Record<string, Hook | undefined>;
    const known = this.#hooks.get(id);
    if (known) {
      for (const [name, args] of known) scope[name]?.(...args);
      return load(id);
    }
    // Testing Library, for one, registers its clean-up as it is imported.
    const calls: (readonly [string, unknown[]])[] = [];
    const originals = HOOKS.flatMap((name) => (scope[name] ? [[name, scope[name]] as const] : []));
    this.#hooks.set(id, calls);
    for (const [name, hook] of originals)
      scope[name] = (...args) => (calls.push([name, args]), hook(...args));
    try {
      return await load(id);
    } finally {
      for (const [name, hook] of originals) scope[name] = hook;
    }
  }
}
