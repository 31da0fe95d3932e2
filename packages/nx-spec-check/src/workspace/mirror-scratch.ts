import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { environmentHider } from './hide-environment.js';
import { hideFolder } from './hide-folder.js';
import type { ProjectFacts } from './model.js';

/** A folder outside the workspace, where neither Nx nor a runner looks, and the processes that work in it. */
export interface Scratch {
  readonly mirror: string;
  readonly channel: string;
  readonly temp: string;
  /** The group that this process leads ends with the folder. */
  adopt(child: ChildProcess): void;
  /** Takes the folder's name, the workspace's, and the values of the environment out of a message. */
  scrub(text: string): string;
  remove(): Promise<void>;
}

/**
 * A janitor process removes the folder as soon as its pipe from this process closes. That is the one way out, for
 * a normal end, Ctrl-C, a crash and SIGKILL alike.
 */
export function openScratch({ workspaceRoot, test }: ProjectFacts): Scratch {
  const hide = environmentHider({ ...process.env, ...test?.env });
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `nx-spec-check-${process.pid}-`)));
  const janitor = spawn(
    process.execPath,
    [fileURLToPath(new URL('./mirror-janitor.js', import.meta.url)), folder],
    {
      cwd: tmpdir(),
      detached: true,
      windowsHide: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    },
  );
  const gone = once(janitor, 'exit');
  janitor.stdin.on('error', () => {});
  const make = (name: string) => (mkdirSync(join(folder, name)), join(folder, name));
  const mirror = make('mirror');
  return {
    mirror,
    channel: make('c'),
    temp: make('t'),
    adopt(child) {
      janitor.stdin.write(`${child.pid}\n`);
      // Windows has no groups, and soon gives the number of a process that has ended to another.
      if (process.platform === 'win32') child.once('exit', () => janitor.stdin.write(`-${child.pid}\n`));
    },
    scrub: (text) => hide([mirror, folder, workspaceRoot].reduce(hideFolder, text)),
    async remove() {
      janitor.stdin.end();
      await gone;
    },
  };
}
