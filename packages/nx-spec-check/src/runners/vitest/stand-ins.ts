import type { RunnerTestFile as File, RunnerTestSuite as Suite } from 'vitest';
import { titlesOf } from './tasks.js';

type Declare = (this: unknown, name: string, ...rest: unknown[]) => void;

/** What Vitest gathers a suite's tests with. It is no public API, so each supported version is tested. */
export interface Collector {
  readonly type: string;
  /** The top level has none. */
  readonly suite?: Suite;
  readonly file?: File;
  readonly tasks: { readonly type: string }[];
  test: ((...args: unknown[]) => unknown) & { readonly fn: Declare };
}

const { push } = Array.prototype;

/**
 * Declaring a test costs Vitest nearly as much as running a small one, and most jobs want few. A skipped stand-in
 * keeps the place and the name of each of the others.
 */
export class StandIns {
  readonly #watched = new WeakSet<Collector>();
  #wanted?: (titles: readonly string[]) => boolean;

  /** Call it before a file loads. Without `wanted`, every test is declared. */
  begin(top: Collector, wanted?: (titles: readonly string[]) => boolean): void {
    this.#wanted = wanted;
    if (wanted) this.#watch(top);
  }

  #watch(collector: Collector): void {
    if (this.#watched.has(collector)) return;
    this.#watched.add(collector);
    const { test, tasks } = collector;
    const standIn = (name: string) => {
      const { suite, file } = collector;
      if (this.#wanted?.(suite ? [...titlesOf(suite), name] : [name]) !== false) return undefined;
      const names = { name, fullName: name, fullTestName: name };
      return {
        standIn: true,
        type: 'test',
        mode: 'skip',
        suite,
        file,
        context: {},
        meta: {},
        tags: [],
        ...names,
      };
    };
    const declare: Declare = function (name, ...rest) {
      const task = standIn(name);
      if (task) tasks.push(task);
      else test.fn.call(this, name, ...rest);
    };
    // `fn` is read-only, which binds a proxy of `test` too.
    collector.test = new Proxy((...args: unknown[]) => test(...args), {
      get: (_, key): unknown => (key === 'fn' ? declare : Reflect.get(test, key)),
    }) as Collector['test'];
    tasks.push = (task) => {
      if (task?.type === 'collector') this.#watch(task as Collector);
      return push.call(tasks, task);
    };
  }
}

export function isStandIn(task: object): boolean {
  return 'standIn' in task;
}
