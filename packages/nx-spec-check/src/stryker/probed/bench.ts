import { Lane, type Attempt, type Company, type LaneSettings } from '../../runners/lane.js';
import type { FileResult, Job, Listing, Observation } from '../../runners/protocol.js';
import { environmentHider } from '../../workspace/hide-environment.js';
import { JobParts } from './job-parts.js';
import { lastsInPackages } from './results.js';
import { SleepSkipper } from './sleeps.js';

const MAX_LANES = 3;

/** One job, carried through to its last test. */
export interface Run {
  readonly observations: ReadonlyMap<number, Observation>;
  readonly result: FileResult;
  /** It began in a worker that had run nothing else. */
  readonly fresh: boolean;
  /** The number of the worker that it began in. */
  readonly worker: number;
  /** That worker can take another job. */
  readonly lives: boolean;
  /** The tests that ran after another job in that worker, but for any that took it down. */
  readonly exposed: ReadonlySet<number>;
  /** It used something outside its process, which no new worker undoes and other workers share. */
  readonly reachedOut: boolean;
  readonly ms: number;
}

export type Limit = (tests: readonly number[] | undefined) => number;

/** The lanes of one engine. The first starts to load its runner at once. */
export class Bench {
  /** Takes the tests' environment out of a text. */
  readonly hide: (text: string) => string;
  readonly settings: LaneSettings;
  readonly #company: Company;
  readonly #lanes = new Map<string, Lane>();
  readonly #first: Lane;
  /** The files whose titles change with a mutant, or by chance. */
  readonly #retitled = new Set<string>();
  readonly #skipper = new SleepSkipper();
  #listing?: Promise<Listing>;

  constructor(settings: LaneSettings, company: Company) {
    this.settings = settings;
    this.#company = company;
    this.#first = new Lane(settings, company);
    this.hide = environmentHider({ ...process.env, ...settings.env });
  }

  list(): Promise<Listing> {
    return (this.#listing ??= this.#first.list());
  }

  async prepare(file: string): Promise<void> {
    await (await this.#laneOf(file)).prepare(file);
  }

  /** @param fresh Each part of the job gets a new worker, and behaves there as in an ordinary run. */
  async run(job: Job, limit: Limit, fresh: boolean): Promise<Run> {
    const lane = await this.#laneOf(job.file);
    const started = performance.now();
    const maySkip = !fresh && !this.settings.stock && this.settings.runner === 'jest';
    const parts = new JobParts(maySkip ? job : { ...job, sleeps: undefined });
    let first: Attempt | undefined;
    let reachedOut = false;
    do {
      const attempt = await this.#skipper.run(parts.next ?? job, (part) =>
        this.#attempt(lane, part, limit, fresh),
      );
      first ??= attempt;
      reachedOut ||= attempt.reachedOut;
      const tidying = parts.add(attempt);
      const inPackages = !fresh && !attempt.cut && lastsInPackages(attempt.result);
      if (tidying && (attempt.reachedOut || inPackages))
        parts.tidied((await this.run(tidying, limit, fresh)).result);
    } while (parts.next);
    const { observations, result, exposed } = parts;
    const { worker, firstInWorker } = first;
    const [lives, ms] = [lane.worker === worker, performance.now() - started];
    return { observations, result, exposed, fresh: firstInWorker, worker, lives, reachedOut, ms };
  }

  /** The number of the worker that would run this file next, if there is one. */
  async workerFor(file: string): Promise<number | undefined> {
    return this.#lanes.get(await this.#keyOf(file))?.worker;
  }

  async close(): Promise<void> {
    const lanes = this.#lanes.size > 0 ? [...this.#lanes.values()] : [this.#first];
    await Promise.all(lanes.map((lane) => this.#close(lane)));
  }

  async #attempt(lane: Lane, job: Job, limit: Limit, fresh: boolean): Promise<Attempt> {
    if (fresh) await lane.renew();
    const attempt = await lane.run({ ...job, exact: fresh, sparse: !fresh && this.#isSparse(job) }, limit);
    if (attempt.cut || !attempt.result.retitled) return attempt;
    this.#retitled.add(job.file);
    return this.#attempt(lane, job, limit, fresh);
  }

  /** A job with every test has none to leave out. It is also the usual one for a mutant that can change a title. */
  #isSparse({ file, survey, tests = [], size = 0 }: Job): boolean {
    return tests.length < size && !survey && !this.settings.stock && !this.#retitled.has(file);
  }

  async #keyOf(file: string): Promise<string> {
    const listing = await this.list();
    return (listing.kind === 'files' && listing.lanes[file]) || '';
  }

  async #laneOf(file: string): Promise<Lane> {
    const key = await this.#keyOf(file);
    const known = this.#lanes.get(key);
    const lane = known ?? (this.#lanes.size > 0 ? new Lane(this.settings, this.#company) : this.#first);
    this.#lanes.delete(key);
    this.#lanes.set(key, lane);
    if (!known) await lane.list();
    for (const [oldest, idle] of [...this.#lanes].slice(0, -MAX_LANES)) {
      this.#lanes.delete(oldest);
      await this.#close(idle);
    }
    return lane;
  }

  async #close(lane: Lane): Promise<void> {
    const listing = await this.#listing?.catch(() => undefined);
    await lane.close(listing?.kind === 'files' && listing.globalSetup);
  }
}
