import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';

const OUTPUT = new Set(['node_modules', 'dist', 'out-tsc', 'tmp', 'coverage', 'test-output', 'reports']);
/** These hold mostly prose, which no test rests on. */
const PROSE = new Set(['docs', 'specs', 'openspec']);
const CODE = '*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,json,yaml,yml}';

/** Globs for the files that belong to no project and that any test may load: presets, helpers, fixtures. */
export function sharedFiles(workspaceRoot: string, projectRoots: readonly string[]): string[] {
  const projects = new Set(projectRoots);
  const ancestors = new Set(projectRoots.flatMap(ancestorsOf));
  const walk = (folder: string): string[] => [
    posix.join(asGlob(folder), '*'),
    ...readdirSync(join(workspaceRoot, folder), { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
      .flatMap(({ name }) => {
        const path = posix.join(folder, name);
        if (projects.has(path)) return [];
        if (ancestors.has(path)) return walk(path);
        return OUTPUT.has(name) ? [] : `${asGlob(path)}/**/${PROSE.has(path) ? CODE : '*'}`;
      })
      .sort(),
  ];
  return walk('.');
}

/** Every project repeats these, so the hundreds of specs in a tool's folder become one glob. */
export function specGlobs(paths: readonly string[]): string[] {
  const globs = paths.map(asGlob).map((path) => path.replace(/^(specs|openspec|\.kiro)\/.*\//, '$1/**/'));
  return [...new Set(globs)];
}

/** A glob that matches a path. Nx has no escape for these signs, so each becomes a wildcard. */
export function asGlob(path: string): string {
  return path.replace(/[()[\]{}!|]/g, '?');
}

function ancestorsOf(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' ? [] : [parent, ...ancestorsOf(parent)];
}
