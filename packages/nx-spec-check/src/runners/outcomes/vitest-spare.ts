import type { PoolWorker, WorkerRequest } from 'vitest/node';

/** A Vitest worker that sets up its environment before Vitest asks for it. */
export class Spare {
  readonly worker: PoolWorker;
  readonly #started: Promise<unknown>;
  readonly #said: unknown[] = [];
  readonly #keep = (message: unknown) => void this.#said.push(message);
  #lost = false;

  /** @param request The one with which Vitest started another worker. */
  constructor(worker: PoolWorker, request: WorkerRequest) {
    const lose = () => (this.#lost = true);
    this.worker = worker;
    this.#started = worker
      .start()
      .then(() => {
        worker.on('message', this.#keep);
        for (const event of ['exit', 'error']) worker.on(event, lose);
        worker.send(request);
      })
      .catch(lose);
  }

  async isAlive(): Promise<boolean> {
    await this.#started;
    return !this.#lost;
  }

  /** What the worker has said so far. The rest goes to its other listeners alone. */
  takeMessages(): readonly unknown[] {
    this.worker.off('message', this.#keep);
    return this.#said;
  }

  async discard(): Promise<void> {
    if (await this.isAlive()) await this.worker.stop();
  }
}
