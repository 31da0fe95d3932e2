import { fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readJournal, type Progress } from './journal.js';
import { link } from './link.js';
import {
  HOST_SETTINGS,
  type FileResult,
  type HostReply,
  type HostRequest,
  type HostSettings,
} from './protocol.js';
import type { Job, Listing, Observation, ProbeMessage } from './protocol.js';

export interface LaneSettings extends Omit<HostSettings, 'socket' | 'journal'> {
  readonly cwd: string;
  /** The real workspace. */
  readonly origin: string;
  readonly env: Readonly<Record<string, string>>;
  readonly nodeArgs: readonly string[];
}

/** How a job ended. When its worker hung or died, `cut` names the tests that were under way. */
export type Attempt = Ending & { readonly worker: number; readonly firstInWorker: boolean };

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

const MAX_HEAP_MB = 1200;
const WATCH_MS = 100;
/** Stryker waits two seconds for a worker to end. */
const TEAR_DOWN_MS = 1800;

let workers = 0;

/** Supervises one host process and the probe in its worker, and replaces either when a mutant spoils it. */
export class Lane {
  readonly #settings: LaneSettings;
  readonly #address: string;
  readonly #journal: string;
  readonly #server: Server;
  #host?: ChildProcess;
  #worker?: Worker;
  /** The process that ran the last job, while it can run another. Stryker's Jest runner has a new probe in it for each. */
  #used?: { readonly pid?: number; readonly number: number };
  #served: Promise<unknown> = Promise.resolve();

  constructor(settings: LaneSettings) {
    const name = randomUUID().slice(0, 8);
    this.#settings = settings;
    this.#address =
      process.platform === 'win32' ? `\\\\.\\pipe\\nx-spec-check-${name}` : join(settings.scratch, name);
    this.#journal = join(settings.scratch, `${name}.journal`);
    this.#server = createServer().listen(this.#address);
    this.#host = this.#startHost();
  }

  /** The number of the used worker that the next job would get. */
  get worker(): number | undefined {
    return this.#used?.number;
  }

  async list(): Promise<Listing> {
    const reply = await this.#ask({ kind: 'list' });
    if (reply.kind === 'files' || reply.kind === 'unsupported') return reply;
    throw new Error(reply.kind === 'failed' ? reply.message : 'The test runner listed no files');
  }

  /** @param limit How many milliseconds these tests may stay silent. Without tests, the file is loading. */
  async run(job: Job, limit: (tests: readonly number[] | undefined) => number): Promise<Attempt> {
    const worker = (this.#worker ??= await this.#startWorker(job.file));
    const ended = Promise.withResolvers<Ending>();
    const cut = (status: 'timed-out' | 'crashed', { tests, done }: Progress) =>
      ended.resolve({ done, cut: { status, tests } });
    const died = () => cut('crashed', readJournal(this.#journal));
    // Time is counted in looks, so that a pause of the whole machine is no part of it.
    let last = { entries: 0, looks: 0 };
    const watch = setInterval(() => {
      const progress = readJournal(this.#journal);
      if (progress.entries !== last.entries) last = { entries: progress.entries, looks: 0 };
      else if (++last.looks * WATCH_MS > limit(progress.tests)) cut('timed-out', progress);
    }, WATCH_MS);
    worker.socket.once('close', died);
    worker.receive = (message) => {
      if (message.kind === 'end') ended.resolve({ done: message.done, result: message.result });
    };
    if (worker.socket.destroyed) died();
    worker.send(job);
    const attempt = await ended.promise;
    clearInterval(watch);
    worker.receive = undefined;
    worker.socket.off('close', died);
    const used = this.#used?.pid === worker.pid ? this.#used : undefined;
    const { number } = (this.#used = used ?? { pid: worker.pid, number: ++workers });
    if (attempt.cut || attempt.result.spoilt) this.#dropWorker();
    else if (attempt.result.spent) {
      this.#worker = undefined;
      if (worker.pid !== this.#host?.pid) this.#used = undefined;
    }
    return { ...attempt, worker: number, firstInWorker: !used };
  }

  /** The next job gets a new worker. Vitest's host survives that, with its transformed modules. */
  async renew(): Promise<void> {
    // A probe that has left is followed by its runner's global teardown.
    if (!this.#worker) await this.#served;
    this.#dropWorker();
  }

  /** @param tearDown The runner gets a moment to undo its global set-up. */
  async close(tearDown: boolean): Promise<void> {
    if (tearDown && this.#host) {
      this.#worker?.socket.end();
      const closed = this.#served.then(() => this.#host && this.#ask({ kind: 'close' }));
      await Promise.race([closed, setTimeout(TEAR_DOWN_MS, undefined, { ref: false })]);
    }
    this.#dropWorker();
    this.#host?.kill('SIGKILL');
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #dropWorker(): void {
    const pid = this.#worker?.pid ?? this.#used?.pid;
    this.#worker?.socket.destroy();
    this.#worker = this.#used = undefined;
    // Jest's tests run in the host itself.
    if (pid === this.#host?.pid) this.#host = undefined;
    if (pid !== undefined) kill(pid);
  }

  async #startWorker(file: string): Promise<Worker> {
    await this.#served;
    const connected = once(this.#server, 'connection') as Promise<[Socket]>;
    const served = (this.#served = this.#ask({ kind: 'serve', file }));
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

  #ask(request: HostRequest): Promise<HostReply> {
    const host = (this.#host ??= this.#startHost());
    let errors = '';
    const collect = (chunk: Buffer) => (errors = (errors + chunk.toString()).slice(-2000));
    return new Promise((resolve) => {
      const settle = (reply: HostReply) => {
        host.off('message', settle).off('exit', exited).stderr?.off('data', collect);
        resolve(reply);
      };
      const exited = () =>
        settle({ kind: 'failed', message: `The test runner's process ended. ${errors}`.trim() });
      host.on('message', settle).on('exit', exited).stderr?.on('data', collect);
      host.send(request, () => {});
    });
  }

  #startHost(): ChildProcess {
    const { cwd, env, nodeArgs, ...settings } = this.#settings;
    const heap = `--max-old-space-size=${MAX_HEAP_MB} ${env['NODE_OPTIONS'] ?? process.env['NODE_OPTIONS'] ?? ''}`;
    const host = fork(new URL('./host.js', import.meta.url), {
      cwd,
      execArgv: [...nodeArgs],
      env: {
        ...process.env,
        ...env,
        NODE_OPTIONS: heap,
        [HOST_SETTINGS]: JSON.stringify({ ...settings, socket: this.#address, journal: this.#journal }),
      },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    host.stderr?.resume();
    return host.once('exit', () => {
      if (this.#host === host) this.#host = undefined;
      if (this.#used?.pid === host.pid) this.#used = undefined;
    });
  }
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
