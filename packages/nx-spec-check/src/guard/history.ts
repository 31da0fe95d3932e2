import { posix } from 'node:path';
import { isSpecPath } from '../spec/locations.js';

/** The workspace at one time. Paths are relative to its root. */
export interface Snapshot {
  readonly files: readonly string[];
  /** Nothing when there is no such file. */
  read(path: string): string | undefined;
}

/** A new file has no `from`, and a deleted one no `to`. They differ when it was renamed. */
export interface FileChange {
  readonly from?: string;
  readonly to?: string;
}

/** The workspace at the merge base, and as it is on disk. */
export interface History {
  readonly before: Snapshot;
  readonly after: Snapshot;
  readonly changes: readonly FileChange[];
}

export const MANIFESTS = ['package.json', 'project.json'];
export const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|html?)$/;

/** Whether a project has a file only for its own checks. Nx does not hash these for the projects that depend on it. */
export function isPrivate(path: string): boolean {
  return /\.(?:spec|test)\.[^/]+$|(?:^|\/)stryker\.config\.[^/]+$/.test(path) || isSpecPath(path);
}

export function touchedPaths({ changes }: History): Set<string> {
  return new Set(changes.flatMap(({ from, to }) => [from ?? [], to ?? []].flat()));
}

/** Gives the path that a file had at the merge base: its own, unless it was renamed. */
export function formerPaths({ changes }: History): (path: string) => string {
  const renamed = new Map(changes.map(({ from, to }) => [to, from]));
  return (path) => renamed.get(path) ?? path;
}

export function textsOf({ before, after }: History, { from, to }: FileChange): [string, string] {
  return [(from && before.read(from)) ?? '', (to && after.read(to)) ?? ''];
}

/** The folders that hold a project's manifest, and the workspace root. */
export function rootsOf({ files }: Snapshot): string[] {
  const manifests = files.filter((path) => MANIFESTS.includes(posix.basename(path)));
  return [...new Set(['.', ...manifests.map((path) => posix.dirname(path))])];
}

/** Gives the root that a project had at the merge base: its own, unless it was moved. */
export function formerRoots(history: History): (root: string) => string {
  const former = formerPaths(history);
  const existed = new Set(rootsOf(history.before));
  return (root) => {
    const origins = MANIFESTS.map((name) => posix.dirname(former(posix.join(root, name))));
    return existed.has(root) ? root : (origins.find((origin) => origin !== root) ?? root);
  };
}
