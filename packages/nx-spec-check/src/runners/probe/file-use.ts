import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import threads from 'node:worker_threads';
import { keptInputs } from './kept-modules.js';

const read = new Set<string>();
const looked = new Set<string>();
const servers = new Set<net.Server>();
/** The sockets that lead out of this process. One can be kept for a later job, which then opens none. */
const outward = new WeakSet<object>();
let called = false;
let onRead: (path: string) => void = () => {};
let reachOut: (written?: string) => void = () => {};

/** Watches each name and its `Sync` twin. */
function watch(
  owner: object,
  names: readonly string[],
  note: (this: never, ...args: unknown[]) => void,
): void {
  const functions = owner as Record<string, (...args: unknown[]) => unknown>;
  for (const name of names.flatMap((each) => [each, `${each}Sync`])) {
    const original = functions[name];
    if (!original) continue;
    functions[name] = new Proxy(original, {
      apply: (target, self, args: unknown[]) => (
        note.apply(self as never, args),
        Reflect.apply(target, self, args)
      ),
      construct: (target, args: unknown[], like) => (
        note.apply(undefined as never, args),
        Reflect.construct(target, args, like)
      ),
    });
  }
}

/** Node also takes the URLs of other realms, such as jsdom's. */
function withPath(target: unknown, note: (path: string) => void): void {
  if (typeof target === 'string' || Buffer.isBuffer(target)) note(resolve(target.toString()));
  else if ((target as URL | undefined)?.protocol === 'file:') note(fileURLToPath((target as URL).href));
}

const look = (target: unknown) => withPath(target, (path) => looked.add(path));
const load = (target: unknown) => withPath(target, (path) => (read.add(path), onRead(path)));
const write = (target: unknown) => withPath(target, reachOut);

function opensToWrite(flags: unknown): boolean {
  const { O_WRONLY, O_RDWR, O_CREAT } = fs.constants;
  return typeof flags === 'string'
    ? /[wa+]/.test(flags)
    : (Number(flags) & (O_WRONLY | O_RDWR | O_CREAT)) > 0;
}

function call(): void {
  called = true;
  reachOut();
}

/** Whether `socket.connect` with these arguments stays in this process, as under supertest. */
function isOwnServer(args: readonly unknown[]): boolean {
  const [target, name] = args.flat();
  const { port, host } = (typeof target === 'object' ? target : { port: target, host: name }) as {
    port?: unknown;
    host?: unknown;
  };
  const local = typeof host !== 'string' || ['localhost', '127.0.0.1', '::1'].includes(host);
  return (
    local &&
    [...servers].some((server) => (server.address() as net.AddressInfo | null)?.port === Number(port))
  );
}

function watchServices(): void {
  watch(net.Server.prototype, ['listen'], function (this: net.Server, where) {
    const { port, path } = (
      typeof where === 'object' && where ? where : { port: where }
    ) as net.ListenOptions;
    servers.add(this);
    if (path !== undefined || (typeof port !== 'function' && Number(port ?? 0) !== 0)) reachOut();
  });
  watch(net.Socket.prototype, ['connect'], function (this: net.Socket, ...args) {
    if (isOwnServer(args)) return;
    outward.add(this);
    call();
  });
  watch(net.Socket.prototype, ['write'], function (this: net.Socket) {
    if (outward.has(this)) call();
  });
}

/** From now on, notes the files and services that this process uses: a test's result rests on those too. */
function watchFileUse(): void {
  const anything = () => (read.add('*'), reachOut());
  for (const owner of [fs, fs.promises]) {
    watch(owner, ['readFile', 'createReadStream', 'copyFile'], load);
    watch(owner, ['open'], (path, flags) => {
      load(path);
      if (opensToWrite(flags)) write(path);
    });
    watch(owner, ['writeFile', 'appendFile', 'createWriteStream', 'truncate', 'chmod'], write);
    watch(owner, ['mkdir', 'rm', 'rmdir', 'unlink', 'rename'], write);
    watch(owner, ['copyFile', 'cp', 'rename', 'link', 'symlink'], (_, path) => write(path));
    watch(owner, ['cp'], anything);
    watch(owner, ['access', 'exists', 'lstat', 'opendir', 'readdir', 'stat'], look);
    watch(owner, ['glob'], () => read.add('*'));
    watch(owner, ['opendir', 'readdir'], (_, options) => {
      if ((options as { recursive?: boolean } | undefined)?.recursive) read.add('*');
    });
  }
  watch(childProcess, ['spawnSync', 'execSync', 'execFileSync'], anything);
  // Every other start comes through here, also `promisify(execFile)`, which goes past the module's own functions.
  watch(childProcess.ChildProcess.prototype, ['spawn'], anything);
  watch(threads, ['Worker'], anything);
  watchServices();
  syncBuiltinESMExports();
}

export interface FileUse {
  readonly read: readonly string[];
  /** The modules that Node keeps loaded, and what they may hold on to. */
  readonly kept: readonly string[];
  /** Paths that were listed, or asked about. */
  readonly looked: readonly string[];
  /** Whether a service outside this process was called. */
  readonly called: boolean;
}

/** What goes over this socket is no call of a test. */
export function overlook(socket: net.Socket): void {
  outward.delete(socket);
}

/** Tells of each write, start of a process, call of a service and fixed address of a server, before it happens. */
export function onReachOut(tell: (written?: string) => void): void {
  reachOut = tell;
}

/** From now on, each file outside installed packages that this process reads is added to a list on disk. */
export function logReads(list: string): void {
  const log = fs.openSync(list, 'a');
  onRead = (path) => void (path.includes('node_modules') || fs.writeSync(log, `${path}\0`));
}

/** What was used since the last call, and what outlasts it. */
export function takeFileUse(): FileUse {
  const use = { read: [...read], kept: keptInputs(read), looked: [...looked], called };
  for (const paths of [read, looked]) paths.clear();
  for (const server of servers) if (!server.listening) servers.delete(server);
  called = false;
  return use;
}

watchFileUse();
