import { posix } from 'node:path';
import type { ProjectConfiguration } from '@nx/devkit';
import { matcher } from './matcher.js';
import { readConfig } from './read-config.js';

/** A project as its own files declare it. What other plugins infer is not known while the graph is built. */
export interface DeclaredProject {
  readonly root: string;
  readonly name?: string;
  /** From `package.json`, then from `project.json`, which wins. */
  readonly layers: readonly Partial<ProjectConfiguration>[];
  readonly testScript: boolean;
}

interface PackageJson {
  name: string;
  nx: Partial<ProjectConfiguration>;
  scripts: Record<string, string>;
  workspaces: string[] | { packages?: string[] };
}

/** The folders that Nx takes for projects. A target on any other would break the whole graph. */
export async function findProjects(
  workspaceRoot: string,
  files: readonly string[],
): Promise<DeclaredProject[]> {
  const foldersOf = (name: string) =>
    new Set(files.filter((file) => posix.basename(file) === name).map((file) => posix.dirname(file)));
  const [described, packages] = [foldersOf('project.json'), foldersOf('package.json')];
  const loose = [...packages].filter((root) => !described.has(root));
  const roots = [...described, ...(await workspacePackages(workspaceRoot, loose))].sort();
  return Promise.all(
    roots.map(async (root) => {
      const read = <Shape>(among: Set<string>, name: string) =>
        among.has(root) ? readConfig<Shape>(workspaceRoot, `${root}/${name}`) : ({} as Partial<Shape>);
      const manifest = await read<PackageJson>(packages, 'package.json');
      const project = await read<ProjectConfiguration>(described, 'project.json');
      return {
        root,
        name: project.name ?? manifest.nx?.name ?? manifest.name,
        layers: [manifest.nx ?? {}, project],
        testScript: manifest.scripts?.['test'] !== undefined,
      };
    }),
  );
}

async function workspacePackages(workspaceRoot: string, folders: readonly string[]): Promise<string[]> {
  const { workspaces = [], nx } = await readConfig<PackageJson>(workspaceRoot, 'package.json');
  const listed = (file: string) => readConfig<{ packages: string[] }>(workspaceRoot, file);
  const patterns = [
    Array.isArray(workspaces) ? workspaces : workspaces.packages,
    (await listed('pnpm-workspace.yaml')).packages,
    (await listed('lerna.json')).packages,
  ].flatMap((list) => list ?? []);
  const manifests = (negated: boolean) =>
    patterns
      .filter((pattern) => pattern.startsWith('!') === negated)
      .map((pattern) => posix.join(pattern.replace(/^!|\/package\.json$/g, ''), 'package.json'));
  const [isListed, isLeftOut] = [matcher(manifests(false)), matcher(manifests(true))];
  const isMember = (manifest: string) => isListed(manifest) && !isLeftOut(manifest);
  return folders.filter((folder) => (folder === '.' && nx) || isMember(posix.join(folder, 'package.json')));
}

/** The root of the innermost project that holds a file. */
export function ownerOf(file: string, roots: ReadonlySet<string>): string | undefined {
  const folder = posix.dirname(file);
  if (roots.has(folder)) return folder;
  return folder === '.' ? undefined : ownerOf(folder, roots);
}
