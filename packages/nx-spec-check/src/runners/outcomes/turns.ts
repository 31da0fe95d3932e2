/** Gives turns one at a time, to the numbers from 1 up. */
export class Turns {
  readonly #waiting = new Map<number, () => Promise<unknown>>();
  readonly #patienceMs: number;
  #last = 0;
  #taken = false;
  #timer?: NodeJS.Timeout;

  /** @param patienceMs How long the others wait for a number that does not come. */
  constructor(patienceMs: number) {
    this.#patienceMs = patienceMs;
  }

  /** @param turn It lasts until this resolves. */
  join(number: number, turn: () => Promise<unknown>): void {
    this.#waiting.set(number, turn);
    this.#advance();
  }

  #advance(): void {
    if (this.#taken || this.#waiting.size === 0) return;
    const first = Math.min(...this.#waiting.keys());
    clearTimeout(this.#timer);
    if (first <= this.#last + 1) void this.#give(first);
    else this.#timer = setTimeout(() => void this.#give(first), this.#patienceMs);
  }

  async #give(number: number): Promise<void> {
    const turn = this.#waiting.get(number);
    this.#waiting.delete(number);
    this.#last = Math.max(this.#last, number);
    this.#taken = true;
    await turn?.();
    this.#taken = false;
    this.#advance();
  }
}
