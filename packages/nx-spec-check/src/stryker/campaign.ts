import type { Channel } from './channel.js';
import type { Crew } from './crew.js';
import type { ActiveMutant, Engine, Trial, TrialOrder } from './engine.js';

/** The trials of one crew, which go to the channel. Those that end in doubt are run again once all mutants are through. */
export class Campaign {
  readonly #crew: Crew;
  readonly #channel: Channel;
  readonly #engines = new Set<Engine>();
  readonly #orders = new Map<ActiveMutant['id'], TrialOrder>();

  constructor(crew: Crew, channel: Channel) {
    this.#crew = crew;
    this.#channel = channel;
  }

  async trial(order: TrialOrder, signal: AbortSignal): Promise<Trial> {
    this.#orders.set(order.mutant.id, order);
    const trial = await this.#crew.borrow((engine) => {
      this.#engines.add(engine);
      return engine.trial(order);
    }, signal);
    this.#channel.writeTrial(order.mutant.id, trial);
    return trial;
  }

  /** No trial may be under way. */
  async settle(): Promise<void> {
    const doubtful = await Promise.all([...this.#engines].map(async (engine) => engine.doubtful?.() ?? []));
    const orders = [...new Set(doubtful.flat())].flatMap((id) => this.#orders.get(id) ?? []);
    const { signal } = new AbortController();
    await Promise.all(orders.map((order) => this.trial({ ...order, final: true }, signal)));
  }
}
