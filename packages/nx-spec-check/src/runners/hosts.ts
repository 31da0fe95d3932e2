import { HostProcess, type Launch } from './host-process.js';

/** Finds a host for each lane of a run. One Vitest can serve them all, and then transforms each module once. */
export class Hosts {
  readonly #instrumented: Promise<unknown>;
  #common?: HostProcess;

  /** @param instrumented Until then, no host may read a source. */
  constructor(instrumented: Promise<unknown>) {
    this.#instrumented = instrumented;
  }

  /** The host that a lane asks first. */
  take(launch: Launch): HostProcess {
    if (launch.runner !== 'vitest' || launch.stock) return this.start(launch);
    return this.#common?.join() ?? (this.#common = this.start(launch));
  }

  start(launch: Launch): HostProcess {
    return new HostProcess(launch, this.#instrumented);
  }
}
