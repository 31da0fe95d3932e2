import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import { globSync } from 'tinyglobby';
import { isPrivate } from '../guard/history.js';
import { isInside, ownerAmong } from '../paths.js';
import { REPORTS_ROOT, WORKSPACE_PROJECT } from '../report/folders.js';
import { isSpecPath } from '../spec/locations.js';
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
  files = workspaceFiles(request.workspaceRoot),
): string {
  const { workspaceRoot, projectRoot, dependencyRoots = [], projectRoots = [], specs = [] } = request;
  const owner = ownerAmong([projectRoot, ...dependencyRoots, ...projectRoots]);
  const counts = (path: string) =>
    owner(path) === projectRoot ||
    SHARED.test(path) ||
    (projectRoot === WORKSPACE_PROJECT && (path.includes('/') || isSpecPath(path))) ||
    (dependencyRoots.includes(owner(path)) && !isPrivate(path));
  const hash = createHash('sha256');
  for (const path of [...new Set([...files.filter(counts), ...specs])].sort()) {
    const file = join(workspaceRoot, path);
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const bytes = readFileSync(file);
    hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest('hex');
}

export function workspaceFiles(workspaceRoot: string): string[] {
  const files =
    listFiles(workspaceRoot) ?? globSync('**', { cwd: workspaceRoot, dot: true, ignore: GENERATED });
  const nxIgnore = join(workspaceRoot, '.nxignore');
  const hidden = ignore().add(existsSync(nxIgnore) ? readFileSync(nxIgnore, 'utf8') : '');
  return files.filter(
    (path) => !isInside(REPORTS_ROOT, path) && !isInside('.nx', path) && !hidden.ignores(path),
  );
}
