import { settles } from './pending.js';

const { clearTimeout } = globalThis;
/** A shorter timer only yields to the event loop. */
const SLEEP_MS = 5;

let listener: (() => void) | undefined;

/** Has each timer that starts from now on, and is long enough for a sleep, tell this listener when it fires. */
export function onSleep(next: (() => void) | undefined): void {
  listener = next;
}

function telling(args: unknown[]): unknown[] {
  const [callback, ms] = args;
  const tell = listener;
  if (!tell || typeof callback !== 'function' || typeof ms !== 'number' || ms < SLEEP_MS) return args;
  return args.with(0, function (this: unknown, ...values: unknown[]): unknown {
    tell();
    return Reflect.apply(callback, this, values);
  });
}

/** The timers that tests start, to stop those that a job leaves running. */
export class Timers {
  readonly #started = new Set<NodeJS.Timeout>();

  watch(owner: object): void {
    const starters = owner as Record<string, () => NodeJS.Timeout>;
    const apply = (start: () => NodeJS.Timeout, self: unknown, args: unknown[]) => {
      const timer = Reflect.apply(start, self, telling(args)) as NodeJS.Timeout;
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
