import { fork, type ChildProcess } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { quickStartFlags } from '../quick-start.js';
import {
  GLUE,
  HOST_SETTINGS,
  INSTRUMENTED,
  WORKER_NUMBER,
  type HostReply,
  type HostRequest,
  type HostSettings,
} from './protocol.js';
import type { Listing, Numbered } from './protocol.js';

export interface Launch extends Omit<HostSettings, 'glue'> {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly nodeArgs: readonly string[];
}

const MAX_HEAP_MB = 1200;

let hosts = 0;

/** A process that holds a test runner. It starts at once, and anew when it is asked something after its end. */
export class HostProcess {
  readonly launch: Launch;
  readonly #glue = `${GLUE}${process.pid}-${hosts++}`;
  readonly #instrumented: Promise<unknown>;
  #child?: ChildProcess;
  #listing?: Promise<Listing>;
  #asked = 0;
  #users = 1;

  constructor(launch: Launch, instrumented: Promise<unknown>) {
    this.#instrumented = instrumented;
    this.launch = launch;
    this.#child = this.#start();
  }

  /** While it runs. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  list(): Promise<Listing> {
    return (this.#listing ??= this.#ask({ kind: 'list' }).then((reply) => {
      if (reply.kind === 'files' || reply.kind === 'unsupported') return reply;
      throw new Error(reply.kind === 'failed' ? reply.message : 'The test runner listed no files');
    }));
  }

  /** Starts a probe for a lane, and answers when it has gone. */
  serve(file: string, lane: Launch): Promise<HostReply> {
    const guest = lane === this.launch ? undefined : this.#ownEnv(lane);
    return this.#ask({ kind: 'serve', file, guest });
  }

  tearDown(): Promise<HostReply> {
    return this.#ask({ kind: 'close' });
  }

  /** Gives nothing once its last user has left. */
  join(): this | undefined {
    if (this.#users === 0) return undefined;
    this.#users++;
    return this;
  }

  leave(): void {
    if (--this.#users > 0) return;
    this.kill();
    rmSync(join(this.launch.cwd, this.#glue), { recursive: true, force: true });
  }

  kill(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  #ask(request: HostRequest): Promise<HostReply> {
    const child = (this.#child ??= this.#start());
    const number = this.#asked++;
    let errors = '';
    const collect = (chunk: Buffer) => (errors = (errors + chunk.toString()).slice(-2000));
    return new Promise((resolve) => {
      const settle = (reply: HostReply) => {
        child.off('message', answered).off('exit', exited).stderr?.off('data', collect);
        resolve(reply);
      };
      const answered = (reply: Numbered<HostReply>) => reply.number === number && settle(reply);
      const exited = () =>
        settle({ kind: 'failed', message: `The test runner's process ended. ${errors}`.trim() });
      child.on('message', answered).on('exit', exited).stderr?.on('data', collect);
      child.send({ ...request, number } satisfies Numbered<HostRequest>, () => {});
    });
  }

  /** The variables that differ from lane to lane. */
  #ownEnv({ env, ...launch }: Launch): Record<string, string> {
    const settings = JSON.stringify({ ...launch, glue: this.#glue });
    return { [WORKER_NUMBER]: env[WORKER_NUMBER] ?? '', [HOST_SETTINGS]: settings };
  }

  #start(): ChildProcess {
    const { cwd, env, nodeArgs, runner } = this.launch;
    const heap = `--max-old-space-size=${MAX_HEAP_MB} ${env['NODE_OPTIONS'] ?? process.env['NODE_OPTIONS'] ?? ''}`;
    const child = fork(new URL('./host.js', import.meta.url), {
      cwd,
      // A Jest host runs the tests itself.
      execArgv: [...(runner === 'vitest' ? quickStartFlags() : []), ...nodeArgs],
      env: { ...process.env, ...env, NODE_OPTIONS: heap, ...this.#ownEnv(this.launch) },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#instrumented.then(
      () => child.send(INSTRUMENTED, () => {}),
      () => {},
    );
    // Each lane listens while its worker lives.
    child.setMaxListeners(0).stderr?.setMaxListeners(0).resume();
    return child.once('exit', () => {
      if (this.#child === child) this.#child = undefined;
    });
  }
}
