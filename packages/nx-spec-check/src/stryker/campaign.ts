import type { Channel } from './channel.js';
import type { Crew } from './crew.js';
import { usedByBoth, type ActiveMutant, type Engine, type Trial, type TrialOrder } from './engine.js';

/** The trials of one crew, which go to the channel. What ends in doubt is run again once all mutants are through. */
export class Campaign {
  readonly #crew: Crew;
  readonly #channel: Channel;
  readonly #engines = new Set<Engine>();
  readonly #orders = new Map<ActiveMutant['id'], TrialOrder>();

  constructor(crew: Crew, channel: Channel) {
    this.#crew = crew;
    this.#channel = channel;
  }

  trial(order: TrialOrder, signal: AbortSignal): Promise<Trial> {
    this.#orders.set(order.mutant.id, order);
    return this.#run(order, signal);
  }

  /** No trial may be under way. Most doubts only lost their worker, so the first round goes without a control each. */
  async settle(): Promise<void> {
    for (const final of [false, true]) {
      const doubts = await Promise.all([...this.#engines].map(async (engine) => engine.doubts?.() ?? []));
      await Promise.all(doubts.flat().map(({ mutant, tests }) => this.#repeat(mutant, tests, final)));
    }
  }

  async #repeat(mutant: string, tests: readonly number[], final: boolean): Promise<void> {
    const order = this.#orders.get(mutant);
    if (!order) return;
    const reached = order.reached.filter((test) => tests.includes(test));
    const run = () => this.#run({ ...order, reached, final }, new AbortController().signal, tests);
    // Stryker gives its own trials a second try too.
    await run().catch(run);
  }

  /** @param again The tests whose earlier results it replaces. */
  async #run(order: TrialOrder, signal: AbortSignal, again?: readonly number[]): Promise<Trial> {
    const trial = await this.#unhindered(order, signal);
    this.#channel.writeTrial(order.mutant.id, trial, again);
    return trial;
  }

  /** Of a trial that relief may have got in the way of, only what it used counts. */
  async #unhindered(order: TrialOrder, signal: AbortSignal): Promise<Trial> {
    const work = async (engine: Engine, isHindered: () => boolean) => {
      this.#engines.add(engine);
      return { trial: await engine.trial(order, isHindered), hindered: isHindered() };
    };
    // Only once the survey is over is it known whether the tests can bear more workers.
    const { trial, hindered } = await this.#crew.borrow(work, signal, true);
    if (!hindered) return trial;
    const repeated = await this.#unhindered(order, signal);
    return { ...repeated, ...usedByBoth(trial, repeated) };
  }
}
