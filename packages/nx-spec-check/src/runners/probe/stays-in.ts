import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

// Taken now, since a test may replace it.
const { native: realPath } = realpathSync;

/** Tells whether a path, which need not exist, lies in this folder with no link that leads out of it. */
export function staysIn(folder: string): (path: string) => boolean {
  const top = resolve(folder);
  const answers = new Map<string, boolean>();
  const follow = (path: string): boolean => {
    try {
      return realPath(path).startsWith(top);
    } catch {
      return stays(dirname(path));
    }
  };
  const stays = (path: string): boolean => {
    if (!answers.has(path)) answers.set(path, path.startsWith(top) && follow(path));
    return answers.get(path) === true;
  };
  return stays;
}
