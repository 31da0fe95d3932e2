import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { FileChange, History } from '../guard/history.js';
import { REPORTS_ROOT } from '../report/folders.js';
import { fields, git, listFiles, mergeBase, tryGit } from './git.js';

/** Files that are likely to be read, and so are fetched in one go. */
const TEXT = /\.(?:[cm]?[jt]sx?|json|md)$/;

/** What changed since the merge base with `since`, uncommitted and untracked work included. */
export function readHistory(workspaceRoot: string, since: string): History {
  const base = mergeBase(workspaceRoot, since);
  const isKept = (path?: string) => !path?.startsWith(`${REPORTS_ROOT}/`);
  const changes = listChanges(workspaceRoot, base).filter(({ from, to }) => isKept(from) && isKept(to));
  const replaced = new Set(changes.flatMap(({ from }) => from ?? []));
  const written = new Set(changes.flatMap(({ to }) => to ?? []));
  const untouched = (listFiles(workspaceRoot) ?? []).filter(
    (path) => isKept(path) && !replaced.has(path) && !written.has(path),
  );
  const kept = new Set(untouched);
  const onDisk = (path: string) => {
    const file = join(workspaceRoot, path);
    return existsSync(file) && statSync(file).isFile()
      ? new TextDecoder().decode(readFileSync(file))
      : undefined;
  };
  const fetched = readBlobs(
    workspaceRoot,
    base,
    [...replaced].filter((path) => TEXT.test(path)),
  );
  const atBase = (path: string) => fetched.get(path) ?? readBlobs(workspaceRoot, base, [path]).get(path);
  return {
    changes,
    before: {
      files: [...untouched, ...replaced].sort(),
      read: (path) => (replaced.has(path) ? atBase(path) : kept.has(path) ? onDisk(path) : undefined),
    },
    after: { files: [...untouched, ...written].sort(), read: onDisk },
  };
}

/** git finds a rename only among files that its index knows, so new files are announced in a copy of the index. */
function listChanges(cwd: string, base: string): FileChange[] {
  const folder = mkdtempSync(join(tmpdir(), 'nx-spec-check-index-'));
  try {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    const index = resolve(cwd, git(cwd, ['rev-parse', '--git-path', 'index']).toString().trim());
    if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    tryGit(cwd, ['add', '--intent-to-add', '--ignore-errors', '.'], { env });
    const diff = ['diff', '--name-status', '-z', '--find-renames', '--relative', '--no-color', base, '--'];
    const words = fields(git(cwd, diff, { env })).values();
    const changes: FileChange[] = [];
    for (const status of words) {
      const path = words.next().value;
      if (status === 'A') changes.push({ to: path });
      else if (status === 'D') changes.push({ from: path });
      else changes.push({ from: path, to: status.startsWith('R') ? words.next().value : path });
    }
    const unannounced = fields(git(cwd, ['ls-files', '-z', '--others', '--exclude-standard'], { env }));
    return [...changes, ...unannounced.map((to) => ({ to }))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function readBlobs(cwd: string, commit: string, paths: readonly string[]): Map<string, string> {
  const texts = new Map<string, string>();
  const asked = paths.filter((path) => !path.includes('\n'));
  if (asked.length === 0) return texts;
  const input = asked.map((path) => `${commit}:./${path}\n`).join('');
  const output = git(cwd, ['cat-file', '--batch=%(objectsize)'], { input });
  let at = 0;
  for (const path of asked) {
    const start = output.indexOf('\n', at) + 1;
    const size = Number(output.toString('utf8', at, start));
    at = Number.isNaN(size) ? start : start + size + 1;
    if (!Number.isNaN(size)) texts.set(path, new TextDecoder().decode(output.subarray(start, start + size)));
  }
  return texts;
}
