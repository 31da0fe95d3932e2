import { hash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import { globSync } from 'tinyglobby';
import { isPrivate } from '../guard/history.js';
import { isInside, ownerAmong } from '../paths.js';
import { REPORTS_ROOT, WORKSPACE_PROJECT } from '../report/folders.js';
import { isSpecPath } from '../spec/locations.js';
import { memoize } from '../trace/memoize.js';
import { listFiles } from './git.js';

/** The files at the root that bear on every project. A log or a download that lands beside them does not. */
const SHARED =
  /^(?:(?:nx|package|package-lock|tsconfig[^/]*|spec-check\.baseline)\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?|[^/]*\.(?:config|conf|preset|workspace)\.[^/]+)$/;
/** Outside a git repository, these stand in for its ignore rules. */
const GENERATED = '**/{node_modules,dist,out-tsc,coverage,test-output,tmp,.nx,.git}/**';

export interface InputScope {
  readonly projectRoot: string;
  readonly dependencyRoots?: readonly string[];
  /** All projects, or at least those nested in the ones above. */
  readonly projectRoots?: readonly string[];
  /** The specs that were read, which may lie outside the project. */
  readonly specs?: readonly string[];
}

/**
 * A digest of the files that a project's result rests on. It covers no more than Nx hashes: a result that Nx
 * restores from its cache must count as current.
 */
export function digestInputs(
  request: InputScope & { readonly workspaceRoot: string },
  { shared, below, digestOf } = workspaceFiles(request.workspaceRoot),
): string {
  const { projectRoot, dependencyRoots = [], projectRoots = [], specs = [] } = request;
  const owner = ownerAmong([projectRoot, ...dependencyRoots, ...projectRoots]);
  const counts = (path: string) =>
    owner(path) === projectRoot ||
    (projectRoot === WORKSPACE_PROJECT && (path.includes('/') || isSpecPath(path))) ||
    (dependencyRoots.includes(owner(path)) && !isPrivate(path));
  const folders = projectRoot === WORKSPACE_PROJECT ? ['.'] : [projectRoot, ...dependencyRoots];
  const files = folders.flatMap((folder) => below.get(folder) ?? []);
  const paths = [...new Set([...shared, ...files.filter(counts), ...specs])].filter(digestOf).sort();
  return hash('sha256', JSON.stringify(paths.map((path) => [path, digestOf(path)])));
}

/** Grouped once, since each of 1,000 reports cannot look through all the files. */
export interface WorkspaceFiles {
  readonly shared: readonly string[];
  /** By folder, at any depth. */
  readonly below: ReadonlyMap<string, readonly string[]>;
  /** Of what a file held when it was first asked for. Nothing if it is no file. */
  readonly digestOf: (path: string) => string | undefined;
}

export function workspaceFiles(workspaceRoot: string): WorkspaceFiles {
  const files =
    listFiles(workspaceRoot) ?? globSync('**', { cwd: workspaceRoot, dot: true, ignore: GENERATED });
  const nxIgnore = join(workspaceRoot, '.nxignore');
  const hidden = ignore().add(existsSync(nxIgnore) ? readFileSync(nxIgnore, 'utf8') : '');
  const all = files.filter(
    (path) => !isInside(REPORTS_ROOT, path) && !isInside('.nx', path) && !hidden.ignores(path),
  );
  const below = new Map([['.', all]]);
  for (const path of all) {
    for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
      const folder = path.slice(0, end);
      if (below.has(folder)) below.get(folder)?.push(path);
      else below.set(folder, [path]);
    }
  }
  const digestOf = memoize((path: string) => {
    const file = join(workspaceRoot, path);
    return statSync(file, { throwIfNoEntry: false })?.isFile()
      ? hash('sha256', readFileSync(file))
      : undefined;
  });
  return { shared: all.filter((path) => SHARED.test(path)), below, digestOf };
}
