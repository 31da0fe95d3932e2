import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { environmentHider } from './hide-environment.js';
import { hideFolder } from './hide-folder.js';
import { cleanUp } from './mirror-clean-up.js';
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
  remove(): void;
}

/** Node is slow to start and seldom needed, so a shell does the waiting for it. */
const WAIT_IN_SHELL = `trap '' INT TERM HUP; groups=; while read -r group; do groups="$groups $group"; done; echo "$groups" | "$@"`;

/**
 * Unless this process gets to remove the folder, a janitor does, as soon as its pipe from here closes. That covers
 * Ctrl-C, a crash and SIGKILL alike.
 */
export function openScratch({ workspaceRoot, test }: ProjectFacts): Scratch {
  const hide = environmentHider({ ...process.env, ...test?.env });
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `nx-spec-check-${process.pid}-`)));
  const janitor = startJanitor(folder);
  const groups: number[] = [];
  const note = (group: number) => (groups.push(group), janitor.stdin.write(`${group}\n`));
  const make = (name: string) => (mkdirSync(join(folder, name)), join(folder, name));
  const mirror = make('mirror');
  return {
    mirror,
    channel: make('c'),
    temp: make('t'),
    adopt(child) {
      const { pid = 0 } = child;
      note(pid);
      // Windows has no groups, and soon gives the number of a process that has ended to another.
      if (process.platform === 'win32') child.once('exit', () => note(-pid));
    },
    scrub: (text) => hide([mirror, folder, workspaceRoot].reduce(hideFolder, text)),
    remove() {
      try {
        cleanUp(groups, folder);
        janitor.kill('SIGKILL');
      } catch {
        // A process that is still ending can hold on to a file, so the janitor has another try.
        janitor.stdin.end();
      }
    },
  };
}

function startJanitor(folder: string) {
  const node = [process.execPath, fileURLToPath(new URL('./mirror-janitor.js', import.meta.url)), folder];
  const [command = '', ...args] =
    process.platform === 'win32' ? node : ['/bin/sh', '-c', WAIT_IN_SHELL, 'janitor', ...node];
  const janitor = spawn(command, args, {
    cwd: tmpdir(),
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  janitor.stdin.on('error', () => {});
  return janitor;
}
