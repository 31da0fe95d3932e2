import type { News } from '../runners/lane.js';
import { LOOK_MS } from '../runners/protocol.js';
import type { Engine } from './engine.js';

/** @param hindered Tells whether relief could have got in this work's way so far, over a file, a port or a service. */
type Work<T> = (engine: Engine, hindered: () => boolean) => Promise<T>;

/** A relief engine is worth its start when tests have slept for half of such a stretch. */
const STRETCH_MS = 1000;

/**
 * The engines of one process. Each does one thing at a time, and no more of them work than `size` allows just then.
 * While the tests of one sleep, a relief engine can have its core.
 */
export class Crew {
  readonly #open: (seat: number, news: News) => Promise<Engine>;
  readonly #size: () => number;
  readonly #seats: () => number;
  readonly #engines = new Map<number, Promise<Engine>>();
  /** The seat that was used last comes last. */
  readonly #idle: number[] = [];
  readonly #ready = new Set<number>();
  readonly #resting = new Set<number>();
  readonly #closing = new Set<Promise<void> | undefined>();
  #working = 0;
  /** How often work has begun while all cores had theirs. */
  #reliefs = 0;
  /** Tests use files, ports or services, so one more worker could make them fail. */
  #mayCollide = false;
  /** When tests were lately seen asleep. */
  #naps: number[] = [];
  #freed = Promise.withResolvers<void>();

  /** @param seats How many engines there may be, with the relief. */
  constructor(open: (seat: number, news: News) => Promise<Engine>, size: () => number, seats = size) {
    this.#open = open;
    this.#size = size;
    this.#seats = () => (this.#mayCollide ? size() : seats());
    while (this.#idle.length < size()) this.#idle.unshift(this.#hire());
  }

  /**
   * An engine whose work fails, or is called off, is not used again.
   * @param relieve The work may go to a relief engine.
   */
  async borrow<T>(work: Work<T>, signal: AbortSignal, relieve = false): Promise<T> {
    while (this.#working >= this.#size() && !(relieve && this.#hasFreeCore())) await this.#freed.promise;
    signal.throwIfAborted();
    const seat = this.#takeIdle() ?? this.#hire();
    const reliefs = this.#reliefs;
    if (++this.#working > this.#size()) this.#reliefs++;
    const hindered = () => this.#mayCollide && reliefs !== this.#reliefs;
    const outcome = Promise.withResolvers<T>();
    const callOff = () => outcome.reject(signal.reason);
    signal.addEventListener('abort', callOff);
    this.#engines
      .get(seat)
      ?.then((engine) => work(engine, hindered))
      .then(outcome.resolve, outcome.reject);
    try {
      const result = await outcome.promise;
      this.#idle.push(seat);
      return result;
    } catch (error) {
      await this.#close(seat);
      throw error;
    } finally {
      signal.removeEventListener('abort', callOff);
      this.#resting.delete(seat);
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

  #hasFreeCore(): boolean {
    const awake = this.#working - this.#resting.size;
    return !this.#mayCollide && awake < this.#size() && this.#idle.some((seat) => this.#canRelieve(seat));
  }

  /** Work does not wait for a relief engine to start, since another engine may be free sooner. */
  #canRelieve(seat: number): boolean {
    return seat < this.#seats() && this.#ready.has(seat);
  }

  #rest(seat: number, resting: boolean): void {
    if (!resting) return void this.#resting.delete(seat);
    this.#resting.add(seat);
    const now = performance.now();
    this.#naps = [...this.#naps.filter((at) => now - at < STRETCH_MS), now];
    if (this.#naps.length * LOOK_MS >= STRETCH_MS / 2 && this.#engines.size < this.#seats()) {
      this.#naps = [];
      this.#hireRelief();
    }
    this.#wake();
  }

  /** It is not idle before it has started, so the end of the run does not wait for it. It has no set-up to undo. */
  #hireRelief(): void {
    const seat = this.#hire();
    const join = () => this.#idle.unshift(seat);
    // One that has failed joins too, so that its seat can be freed.
    this.#engines.get(seat)?.then(join, join);
  }

  #release(): void {
    this.#working--;
    this.#wake();
  }

  #wake(): void {
    this.#freed.resolve();
    this.#freed = Promise.withResolvers();
  }

  /** Seats past the size are only for relief, so a crew of one is always seat 0. */
  #takeIdle(): number | undefined {
    const own = this.#idle.findLastIndex((seat) => seat < this.#size());
    const at = own < 0 ? this.#idle.findLastIndex((seat) => this.#canRelieve(seat)) : own;
    return at < 0 ? undefined : this.#idle.splice(at, 1)[0];
  }

  #hire(): number {
    let seat = 0;
    while (this.#engines.has(seat)) seat++;
    const engine = this.#open(seat, {
      rest: (resting) => this.#rest(seat, resting),
      reachOut: () => void (this.#mayCollide = true),
    });
    // Whoever borrows it meets a failure. Nobody borrows a relief engine that has failed.
    engine.then(
      () => (this.#ready.add(seat), this.#wake()),
      () => {},
    );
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
    this.#ready.delete(seat);
  }
}
