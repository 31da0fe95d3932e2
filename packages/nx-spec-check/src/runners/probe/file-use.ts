import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import threads from 'node:worker_threads';

const read = new Set<string>();
const written = new Set<string>();
let connected = false;

/** Watches each name and its `Sync` twin. */
function watch(owner: object, names: readonly string[], note: (...args: unknown[]) => void): void {
  const functions = owner as Record<string, (...args: unknown[]) => unknown>;
  for (const name of names.flatMap((each) => [each, `${each}Sync`])) {
    const original = functions[name];
    if (!original) continue;
    functions[name] = new Proxy(original, {
      apply: (target, self, args: unknown[]) => (note(...args), Reflect.apply(target, self, args)),
      construct: (target, args: unknown[], like) => (note(...args), Reflect.construct(target, args, like)),
    });
  }
}

function add(paths: Set<string>, target: unknown): void {
  if (typeof target === 'string') paths.add(resolve(target));
  else if (target instanceof URL && target.protocol === 'file:') paths.add(fileURLToPath(target));
}

/** From now on, notes the files that this process reads and writes: a test's result rests on those too. */
export function watchFileUse(): void {
  const anything = () => [read, written].forEach((paths) => paths.add('*'));
  for (const owner of [fs, fs.promises]) {
    watch(owner, ['readFile', 'createReadStream', 'copyFile'], (path) => add(read, path));
    watch(owner, ['open'], (path, flags) => {
      add(read, path);
      if (typeof flags === 'string' && /[wa+]/.test(flags)) add(written, path);
    });
    watch(owner, ['writeFile', 'appendFile', 'createWriteStream', 'mkdir', 'rm', 'unlink'], (path) =>
      add(written, path),
    );
    watch(owner, ['copyFile', 'cp', 'rename'], (_, path) => add(written, path));
    watch(owner, ['cp'], anything);
  }
  watch(childProcess, ['spawn', 'exec', 'execFile', 'fork'], anything);
  watch(threads, ['Worker'], anything);
  watch(net.Socket.prototype, ['connect'], () => (connected = true));
  syncBuiltinESMExports();
}

export function takeFileUse(): { read: string[]; written: string[]; connected: boolean } {
  const use = { read: [...read], written: [...written], connected };
  read.clear();
  written.clear();
  connected = false;
  return use;
}
