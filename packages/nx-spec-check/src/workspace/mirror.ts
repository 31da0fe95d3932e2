import { spawnSync } from 'node:child_process';
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, resolve } from 'node:path';
import type { ProjectFacts } from './model.js';

const LEFT_OUT = new Set(['.git', '.nx', '.stryker-tmp']);
const REPORTS = 'reports/spec-check';
/** Tools write here, so the mirror gets its own. */
const CACHES = new Set(['.cache', '.vite', '.vite-temp', '.vitest', '.tmp']);

/** `link`: to the real thing. `relink`: a link in the workspace, which leads to the mirror's copy if it stays inside. */
export interface MirrorEntry {
  readonly kind: 'folder' | 'copy' | 'link' | 'relink';
  readonly path: string;
}

/**
 * A mirror has the workspace's layout, with copies of the root files, the project and its dependencies. Other
 * projects, installed packages and secrets are links.
 */
export function planMirror(project: ProjectFacts): MirrorEntry[] {
  const root = project.workspaceRoot;
  const needed = [project.root, ...project.dependencyRoots];
  const ignored = ignoredPaths(root);
  const within = (path: string, folder: string) => path === folder || path.startsWith(`${folder}/`);
  const staysOutside = (path: string) => {
    if (needed.some((each) => within(each, path))) return false;
    if (project.projectRoots.includes(path) || posix.basename(path).startsWith('.env')) return true;
    return ignored.has(path) && path !== posix.dirname(REPORTS) && !needed.some((each) => within(path, each));
  };
  const list = (folder: string) =>
    readdirSync(join(root, folder), { withFileTypes: true }).map((entry) => ({
      entry,
      path: posix.join(folder, entry.name),
    }));

  const packages = (folder: string): MirrorEntry[] => [
    { kind: 'folder', path: folder },
    ...list(folder).flatMap(({ entry, path }): MirrorEntry[] => {
      if (CACHES.has(entry.name)) return [];
      if (entry.isSymbolicLink()) return [{ kind: 'relink', path }];
      return entry.name.startsWith('@') ? packages(path) : [{ kind: 'link', path }];
    }),
  ];
  const files = (folder: string): MirrorEntry[] =>
    list(folder).flatMap(({ entry, path }): MirrorEntry[] => {
      if (LEFT_OUT.has(entry.name) || path === REPORTS) return [];
      if (entry.name === 'node_modules' && isFolder(join(root, path))) return packages(path);
      if (entry.isSymbolicLink()) return [{ kind: 'relink', path }];
      if (staysOutside(path)) return [{ kind: 'link', path }];
      if (entry.isDirectory()) return [{ kind: 'folder', path }, ...files(path)];
      return entry.isFile() ? [{ kind: 'copy', path }] : [];
    });
  return files('.');
}

export function buildMirror(project: ProjectFacts, mirror: string): void {
  const root = realpathSync(project.workspaceRoot);
  for (const { kind, path } of planMirror(project)) {
    const [from, to] = [join(root, path), join(mirror, path)];
    if (kind === 'folder') mkdirSync(to);
    else if (kind === 'copy') copyFileSync(from, to, constants.COPYFILE_FICLONE);
    else {
      const inside = kind === 'relink' ? relative(root, resolve(dirname(from), readlinkSync(from))) : '..';
      const outside =
        inside.startsWith('..') || isAbsolute(inside) || inside.split(/[\\/]/).includes('node_modules');
      // Windows lets anyone make a junction, but not a link.
      if (process.platform === 'win32' && !isFolder(from)) copyFileSync(from, to);
      else symlinkSync(outside ? from : join(mirror, inside), to, 'junction');
    }
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Empty outside a git repository. */
function ignoredPaths(root: string): Set<string> {
  const { stdout } = spawnSync(
    'git',
    ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'],
    {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: Infinity,
    },
  );
  return new Set((stdout ?? '').split('\0').map((path) => path.replace(/\/$/, '')));
}
