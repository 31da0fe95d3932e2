import { isBuiltin } from 'node:module';
import type { FileResult } from '../protocol.js';
import type { Sweeper } from './sweeper.js';

type Import = (id: string) => Promise<unknown>;
type Hook = (...args: unknown[]) => unknown;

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
  #residue: FileResult['residue'] = 'none';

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
    owner[method] = (id) => (isBuiltin(id) || STATELESS.test(id) ? load(id) : this.#load(id, load));
  }

  takeResidue(): FileResult['residue'] {
    const residue = this.#residue === 'none' && 'document' in globalThis ? 'known' : this.#residue;
    this.#residue = 'none';
    return residue;
  }

  async #load(id: string, load: Import): Promise<unknown> {
    if (this.#residue !== 'unknown') this.#residue = KNOWN.test(id) ? 'known' : 'unknown';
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
    return this.#sweeper.keepEffectsOf(async () => {
      for (const [name, hook] of originals)
        scope[name] = (...args) => (calls.push([name, args]), hook(...args));
      try {
        return await load(id);
      } finally {
        for (const [name, hook] of originals) scope[name] = hook;
      }
    });
  }
}
