import { statSync } from 'node:fs';
import { posix, relative, resolve, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';

export interface Match {
  readonly pattern: string;
  /** Relative to the workspace root, sorted. */
  readonly files: readonly string[];
  /** The pattern is the path of one file. */
  readonly literal: boolean;
}

export function inWorkspace(workspaceRoot: string, path: string): string {
  return relative(workspaceRoot, resolve(workspaceRoot, path)).replaceAll(sep, '/');
}

export function statOf(workspaceRoot: string, path: string) {
  try {
    return statSync(resolve(workspaceRoot, path));
  } catch {
    return undefined;
  }
}

/**
 * The files that each path, folder or glob stands for: from the project, or else from the workspace root.
 * A folder stands for its files with `extension`, and a pattern that starts with `!` takes files away.
 */
export function matchFiles(
  workspaceRoot: string,
  projectRoot: string,
  patterns: readonly string[],
  extension: string,
): Match[] {
  const readings = (pattern: string) => {
    const path = pattern.replaceAll(sep, '/').replace('{projectRoot}', projectRoot);
    const rooted = path.replace(/^\{workspaceRoot\}\//, '');
    const isRooted = rooted !== pattern || resolve(path) === path || path.startsWith(`${projectRoot}/`);
    return isRooted ? [rooted] : [posix.join(projectRoot, path), path];
  };
  const ignore = [
    '**/node_modules/**',
    ...patterns.filter((each) => each.startsWith('!')).flatMap((each) => readings(each.slice(1))),
  ];
  const matchOf = (path: string) => {
    const stat = statOf(workspaceRoot, path);
    if (stat && !stat.isDirectory()) return { files: [inWorkspace(workspaceRoot, path)], literal: true };
    if (!stat && !isDynamicPattern(path)) return { files: [], literal: true };
    const files = globSync(stat ? posix.join(path, `**/*${extension}`) : path, {
      cwd: workspaceRoot,
      dot: true,
      ignore,
      expandDirectories: false,
    });
    return { files: files.sort(), literal: false };
  };
  return patterns
    .filter((pattern) => !pattern.startsWith('!'))
    .map((pattern) => {
      const [first = pattern, second] = readings(pattern);
      const match = matchOf(first);
      // A glob that fits nothing in the project must not pick up the files of other projects.
      const retry =
        match.files.length === 0 && second !== undefined && !isDynamicPattern(second.split('/')[0] ?? '');
      return { pattern, ...(retry ? matchOf(second) : match) };
    });
}
