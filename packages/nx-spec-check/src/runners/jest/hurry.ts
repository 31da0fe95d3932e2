import { clearTimeout, setTimeout } from 'node:timers';
import { hasPendingWork } from '../probe/pending.js';
import type { Recording } from '../probe/recording.js';
import { SHORTEST_SLEEP_MS, type Hurried } from '../protocol.js';
import { Agenda, type Timer } from './agenda.js';
import { setClocksAhead } from './clocks.js';

// Taken now, since a test may replace them.
const [start, stop] = [setTimeout, clearTimeout];
const LOOK_MS = 3;
/** What is left of a sleep, so that all timers have been moved before the first one fires. */
const REST_MS = 2;
/** A true sleep ends up to this much late. Tests allow for a later clock, but not always for a punctual one. */
const LATE_MS = 1;

/** Skips one job's sleeps: while nothing else is under way, its timers and its clocks go forward together. */
export class Hurry {
  readonly #recording: Recording;
  readonly #agenda = new Agenda(() => this.#meetTrueTime());
  /** The milliseconds skipped in each test. */
  readonly #skipped = new Map<number, number>();
  #skips = 0;
  #lead = 0;
  #noticed = false;
  #look?: Timer;
  #resetClocks?: () => void;

  constructor(recording: Recording, scope: object) {
    this.#recording = recording;
    this.#resetClocks = setClocksAhead(
      scope,
      () => this.#lead,
      () => this.#meetTrueTime(),
    );
    this.#planLook();
  }

  get outcome(): Hurried {
    return { skipped: Object.fromEntries(this.#skipped), noticed: this.#noticed };
  }

  /** Puts the clocks back, unless that has been done. */
  finish(): void {
    stop(this.#look);
    this.#agenda.close();
    this.#resetClocks?.();
    this.#resetClocks = undefined;
  }

  /** A job that has left a trace cannot be repeated, so only a run in full may do that. */
  refuseReachOut(): never {
    this.#noticed = true;
    throw new Error('A try that skips sleeps may leave nothing behind');
  }

  /** @returns The present, on the timers' clock. */
  #planLook(): number {
    this.#look = start(() => this.#skip(this.#planLook()), LOOK_MS).unref() as Timer;
    this.#agenda.forget(this.#look);
    return this.#look._idleStart;
  }

  #skip(now: number): void {
    const { job, runningTest: test } = this.#recording;
    const usual = job.sleeps?.[test ?? -1];
    if (
      test === undefined ||
      !usual ||
      this.#noticed ||
      this.#agenda.hasOtherWork ||
      hasPendingWork(Infinity)
    )
      return;
    const [next = Infinity, second = Infinity] = this.#agenda.dueTimes();
    // The lateness of true sleeps adds up, and can decide between two timers.
    if (second - next <= REST_MS + this.#skips * LATE_MS) return this.#meetTrueTime();
    const ms = next - now - REST_MS;
    const total = (this.#skipped.get(test) ?? 0) + ms;
    // The supervisor's limit on a test goes by the true time.
    if (total > usual) {
      stop(this.#look);
      return this.#meetTrueTime();
    }
    if (ms < SHORTEST_SLEEP_MS / 2) return;
    this.#agenda.bringForward(ms, now);
    this.#skipped.set(test, total);
    this.#skips++;
    this.#lead += ms + LATE_MS;
  }

  #meetTrueTime(): void {
    this.#noticed ||= this.#lead > 0;
  }
}
