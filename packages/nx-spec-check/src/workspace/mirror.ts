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
import { isInside } from '../paths.js';
import { REPORTS_ROOT } from '../report/folders.js';
import { fields, tryGit } from './git.js';
import type { ProjectFacts } from './model.js';

const LEFT_OUT = new Set(['.git', '.nx', '.stryker-tmp']);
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
  const staysOutside = (path: string) => {
    if (needed.some((each) => isInside(path, each))) return false;
    if (project.projectRoots.includes(path) || posix.basename(path).startsWith('.env')) return true;
    return (
      ignored.has(path) &&
      path !== posix.dirname(REPORTS_ROOT) &&
      !needed.some((each) => each !== '.' && isInside(each, path))
    );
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
      if (LEFT_OUT.has(entry.name) || path === REPORTS_ROOT) return [];
      if (entry.name === 'node_modules' && isFolder(join(root, path))) return packages(path);
      if (entry.isSymbolicLink()) return [{ kind: 'relink', path }];
      if (staysOutside(path)) return [{ kind: 'link', path }];
      if (entry.isDirectory()) return [{ kind: 'folder', path }, ...files(path)];
      return entry.isFile() ? [{ kind: 'copy', path }] : [];
    });
  return files('.');
}

/** Returns the files that it copied. */
export function buildMirror(project: ProjectFacts, mirror: string): string[] {
  const root = realpathSync(project.workspaceRoot);
  const plan = planMirror(project);
  for (const { kind, path } of plan) {
    const [from, to] = [join(root, path), join(mirror, path)];
    if (kind === 'folder') mkdirSync(to);
    else if (kind === 'copy') copyFileSync(from, to, constants.COPYFILE_FICLONE);
    else {
      const inside = kind === 'relink' ? relative(root, resolve(dirname(from), readlinkSync(from))) : '..';
      const outside =
        inside.startsWith('..') || isAbsolute(inside) || inside.split(/[\\/]/).includes('node_modules');
      // Windows lets anyone make a junction, but not a link.
      if (process.platform !== 'win32' || isFolder(from))
        symlinkSync(outside ? from : join(mirror, inside), to, 'junction');
      else if (existsSync(from)) copyFileSync(from, to);
    }
  }
  return plan.filter(({ kind }) => kind === 'copy').map(({ path }) => path);
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Empty outside a git repository. */
function ignoredPaths(root: string): Set<string> {
  const output = tryGit(root, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  return new Set((output ? fields(output) : []).map((path) => path.replace(/\/$/, '')));
}
