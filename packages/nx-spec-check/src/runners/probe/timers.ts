import { settles } from './pending.js';

const { clearTimeout } = globalThis;

/** The timers that tests start, to stop those that a job leaves running. */
export class Timers {
  readonly #started = new Set<NodeJS.Timeout>();

  watch(owner: object): void {
    const starters = owner as Record<string, () => NodeJS.Timeout>;
    const apply = (start: () => NodeJS.Timeout, self: unknown, args: []) => {
      const timer = Reflect.apply(start, self, args);
      // A DOM's timers are numbers, and end with their window.
      if (typeof timer === 'object') this.#started.add(timer);
      return timer;
    };
    for (const name of ['setTimeout', 'setInterval'])
      if (starters[name]) starters[name] = new Proxy(starters[name], { apply });
  }

  /** Stops them, also those that a closing socket starts, and tells whether nothing else is pending. */
  async settle(runnerTimers: number): Promise<boolean> {
    this.#stop();
    const settled = await settles(runnerTimers);
    this.#stop();
    return settled;
  }

  #stop(): void {
    for (const timer of this.#started) clearTimeout(timer);
    this.#started.clear();
  }
}
