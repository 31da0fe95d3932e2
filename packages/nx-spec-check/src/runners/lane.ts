import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { HostProcess, Launch } from './host-process.js';
import type { Hosts } from './hosts.js';
import { readJournal, type Progress } from './journal.js';
import { link } from './link.js';
import type { FileResult, Job, Listing, Observation, ProbeMessage } from './protocol.js';

export interface LaneSettings extends Omit<Launch, 'socket' | 'journal'> {
  /** The real workspace. */
  readonly origin: string;
}

/** What bears on how many workers there may be. */
export interface News {
  /** Is told at each look that finds the tests asleep, and once when they are not. */
  readonly rest: (resting: boolean) => void;
  /** Is told when a job or a global set-up uses something outside its process. */
  readonly reachOut: () => void;
}

/** What a lane has to do with the others of its run. */
export interface Company extends News {
  readonly hosts: Hosts;
}

/** How a job ended. When its worker hung or died, `cut` names the tests that were under way. */
export type Attempt = Ending & {
  readonly worker: number;
  readonly firstInWorker: boolean;
  readonly reachedOut: boolean;
};

type Ending = { readonly done: readonly Observation[] } & (
  | { readonly result: FileResult; readonly cut?: undefined }
  | { readonly cut: { readonly status: 'timed-out' | 'crashed'; readonly tests?: readonly number[] } }
);

interface Worker {
  readonly socket: Socket;
  readonly send: (job: Job) => void;
  pid?: number;
  receive?: (message: ProbeMessage) => void;
}

const WATCH_MS = 100;
/** Stryker waits two seconds for a worker to end. */
const TEAR_DOWN_MS = 1800;

let workers = 0;

/** Supervises the probe in one worker of a host, and replaces the worker when a mutant spoils it. */
export class Lane {
  readonly #launch: Launch;
  readonly #server: Server;
  readonly #company: Company;
  #host: HostProcess;
  #worker?: Worker;
  /** The process that ran the last job, while it can run another. Stryker's Jest runner has a new probe in it for each. */
  #used?: { readonly pid?: number; readonly number: number; readonly host?: number };
  #served: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(settings: LaneSettings, company: Company) {
    const name = randomUUID().slice(0, 8);
    const socket =
      process.platform === 'win32' ? `\\\\.\\pipe\\nx-spec-check-${name}` : join(settings.scratch, name);
    this.#launch = { ...settings, socket, journal: join(settings.scratch, `${name}.journal`) };
    this.#server = createServer().listen(socket);
    this.#company = company;
    this.#host = company.hosts.take(this.#launch);
  }

  /** The number of the used worker that the next job would get. */
  get worker(): number | undefined {
    return this.#lasting()?.number;
  }

  /** Comes before any job. */
  async list(): Promise<Listing> {
    const listing = await this.#host.list();
    if (listing.kind === 'files' && listing.globalSetup) this.#company.reachOut();
    const own = this.#host.launch === this.#launch;
    if (own || this.#closed || listing.kind !== 'files' || listing.takesGuests) return listing;
    this.#host.leave();
    this.#host = this.#company.hosts.start(this.#launch);
    return this.#host.list();
  }

  /** Starts a worker for this file ahead of its first job. */
  async prepare(file: string): Promise<void> {
    this.#worker ??= await this.#startWorker(file);
  }

  /** @param limit How many milliseconds these tests may stay silent. Without tests, the file is loading. */
  async run(job: Job, limit: (tests: readonly number[] | undefined) => number): Promise<Attempt> {
    const worker = (this.#worker ??= await this.#startWorker(job.file));
    const host = this.#host.pid;
    const ended = Promise.withResolvers<Ending>();
    const cut = (status: 'timed-out' | 'crashed', { tests, done }: Progress) =>
      ended.resolve({ done, cut: { status, tests } });
    const died = () => cut('crashed', readJournal(this.#launch.journal));
    // Time is counted in looks, so that a pause of the whole machine is no part of it.
    let last = { entries: 0, looks: 0 };
    const watch = setInterval(() => {
      const progress = readJournal(this.#launch.journal);
      if (progress.entries !== last.entries) last = { entries: progress.entries, looks: 0 };
      else if (++last.looks * WATCH_MS > limit(progress.tests)) cut('timed-out', progress);
    }, WATCH_MS);
    worker.socket.once('close', died);
    let reachedOut = false;
    worker.receive = (message) => {
      if (message.kind === 'reach-out') {
        reachedOut = true;
        this.#company.reachOut();
      }
      if (message.kind === 'rest') this.#company.rest(message.resting);
      if (message.kind === 'end') ended.resolve({ done: message.done, result: message.result });
    };
    if (worker.socket.destroyed) died();
    worker.send(job);
    const attempt = await ended.promise;
    clearInterval(watch);
    this.#company.rest(false);
    worker.receive = undefined;
    worker.socket.off('close', died);
    // The host may be that of other lanes too, so its end says nothing of this job.
    if (attempt.cut && host !== undefined && host !== worker.pid && host !== this.#host.pid)
      throw new Error("The test runner's process ended");
    const used = this.#used?.pid === worker.pid ? this.#used : undefined;
    const { number } = (this.#used = used ?? { pid: worker.pid, number: ++workers, host: this.#host.pid });
    if (attempt.cut || attempt.result.spoilt) this.#dropWorker();
    else if (attempt.result.spent) {
      this.#worker = undefined;
      if (worker.pid !== this.#host.pid) this.#used = undefined;
    }
    return { ...attempt, worker: number, firstInWorker: !used, reachedOut };
  }

  /** The next job gets a new worker. Vitest's host survives that, with its transformed modules. */
  async renew(): Promise<void> {
    // A probe that has left is followed by its runner's global teardown.
    if (!this.#worker) await this.#served;
    this.#dropWorker();
  }

  /** @param tearDown The runner gets a moment to undo its global set-up. */
  async close(tearDown: boolean): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    if (tearDown && this.#host.pid) {
      this.#worker?.socket.end();
      const closed = this.#served.then(() => (this.#host.pid ? this.#host.tearDown() : undefined));
      await Promise.race([closed, setTimeout(TEAR_DOWN_MS, undefined, { ref: false })]);
    }
    this.#dropWorker();
    this.#host.leave();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  /** A worker ends with its host. */
  #lasting() {
    return this.#used?.host === this.#host.pid ? this.#used : undefined;
  }

  #dropWorker(): void {
    const pid = this.#worker?.pid ?? this.#lasting()?.pid;
    this.#worker?.socket.destroy();
    this.#worker = this.#used = undefined;
    // Jest's tests run in the host itself.
    if (pid === this.#host.pid) this.#host.kill();
    else if (pid !== undefined) kill(pid);
  }

  async #startWorker(file: string): Promise<Worker> {
    await this.#served;
    const connected = once(this.#server, 'connection') as Promise<[Socket]>;
    const served = (this.#served = this.#host.serve(file, this.#launch));
    const first = await Promise.race([connected, served]);
    if (!Array.isArray(first))
      throw new Error(first.kind === 'failed' ? first.message : `The test runner did not run ${file}`);
    const [socket] = first;
    const worker: Worker = {
      socket,
      send: link(socket, (raw) => {
        const message = raw as ProbeMessage;
        if (message.kind === 'hello') worker.pid = message.pid;
        worker.receive?.(message);
      }),
    };
    return worker;
  }
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
