// Paths here are relative to the workspace root, with forward slashes.

export function isInside(folder: string, path: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** Gives the innermost of the project roots that holds a path. */
export function ownerAmong(roots: Iterable<string>): (path: string) => string {
  const known = new Set(roots);
  return (path) => {
    let folder = path;
    while (folder !== '' && !known.has(folder))
      folder = folder.slice(0, Math.max(0, folder.lastIndexOf('/')));
    return folder || '.';
  };
}
