import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const read = new Set<string>();

function watch(owner: object, names: readonly string[], note: (target: unknown) => void): void {
  const functions = owner as Record<string, (...args: unknown[]) => unknown>;
  for (const name of names) {
    const original = functions[name];
    if (!original) continue;
    functions[name] = new Proxy(original, {
      apply(target, self, args) {
        note(args[0]);
        return Reflect.apply(target, self, args);
      },
    });
  }
}

function noteFile(target: unknown): void {
  if (typeof target === 'string') read.add(resolve(target));
  else if (target instanceof URL && target.protocol === 'file:') read.add(fileURLToPath(target));
}

/** From now on, notes the files that this process reads: a test's result rests on its fixtures too. */
export function watchFileReads(): void {
  watch(fs, ['readFile', 'readFileSync', 'open', 'openSync', 'createReadStream'], noteFile);
  watch(fs.promises, ['readFile', 'open'], noteFile);
  const starters = ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork'];
  watch(childProcess, starters, () => read.add('*'));
  syncBuiltinESMExports();
}

export function takeFileReads(): string[] {
  const files = [...read];
  read.clear();
  return files;
}
