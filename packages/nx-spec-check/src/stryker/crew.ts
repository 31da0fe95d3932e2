import type { Engine } from './engine.js';

/** The engines of one process. Each does one thing at a time, and no more of them work than `size` allows just then. */
export class Crew {
  readonly #open: (seat: number) => Promise<Engine>;
  readonly #size: () => number;
  readonly #engines = new Map<number, Promise<Engine>>();
  /** The seat that was used last comes last. */
  readonly #idle: number[] = [];
  readonly #closing = new Set<Promise<void> | undefined>();
  #working = 0;
  #freed = Promise.withResolvers<void>();

  constructor(open: (seat: number) => Promise<Engine>, size: () => number) {
    this.#open = open;
    this.#size = size;
    while (this.#idle.length < size()) this.#idle.unshift(this.#hire());
  }

  /** An engine whose work fails, or is called off, is not used again. */
  async borrow<T>(work: (engine: Engine) => Promise<T>, signal: AbortSignal): Promise<T> {
    while (this.#working >= this.#size()) await this.#freed.promise;
    signal.throwIfAborted();
    this.#working++;
    const seat = this.#takeIdle() ?? this.#hire();
    const outcome = Promise.withResolvers<T>();
    const callOff = () => outcome.reject(signal.reason);
    signal.addEventListener('abort', callOff);
    this.#engines.get(seat)?.then(work).then(outcome.resolve, outcome.reject);
    try {
      const result = await outcome.promise;
      this.#idle.push(seat);
      return result;
    } catch (error) {
      await this.#close(seat);
      throw error;
    } finally {
      signal.removeEventListener('abort', callOff);
      this.#release();
    }
  }

  /** Closes the idle engine that was used last. Its seat gets a new one when there is work for it. */
  async dismiss(): Promise<void> {
    const seat = this.#idle.pop();
    if (seat === undefined) return;
    // Until it has closed, its seat cannot be filled again.
    this.#working++;
    await this.#close(seat).finally(() => this.#release());
  }

  /** Also waits for the engines that are closing already. */
  async close(): Promise<void> {
    await Promise.all([...this.#closing, ...this.#idle.splice(0).map((seat) => this.#close(seat))]);
  }

  #release(): void {
    this.#working--;
    this.#freed.resolve();
    this.#freed = Promise.withResolvers();
  }

  /** Seats past the size stay empty, so a crew of one is always seat 0. */
  #takeIdle(): number | undefined {
    const at = this.#idle.findLastIndex((seat) => seat < this.#size());
    return at < 0 ? undefined : this.#idle.splice(at, 1)[0];
  }

  #hire(): number {
    let seat = 0;
    while (this.#engines.has(seat)) seat++;
    const engine = this.#open(seat);
    // Whoever borrows it meets the failure.
    engine.catch(() => {});
    this.#engines.set(seat, engine);
    return seat;
  }

  async #close(seat: number): Promise<void> {
    const closed = this.#engines.get(seat)?.then(
      (engine) => engine.close(),
      () => {},
    );
    this.#closing.add(closed);
    await closed;
    this.#closing.delete(closed);
    this.#engines.delete(seat);
  }
}
