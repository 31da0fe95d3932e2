import { posix } from 'node:path';
import type { Finding } from '../report/model.js';
import { isSurelyPath, type FileEntry } from './files-section.js';

export interface Whereabouts {
  /** The spec's path, relative to the workspace root. */
  readonly spec: string;
  readonly projectRoot?: string;
  /** Whether a path or a glob matches anything. Without it, entries are taken as relative to the project. */
  readonly exists?: (entry: string) => boolean;
}

/** People write paths from the project, the spec or the workspace root, or give a file's name alone. */
export function placeFiles(entries: readonly FileEntry[], { spec, projectRoot = '.', exists }: Whereabouts) {
  const files = new Set<string>();
  const notices: Finding[] = [];
  for (const { entry, line } of entries) {
    const bases = [projectRoot, posix.dirname(spec), '.'];
    if (entry.startsWith('.')) bases.unshift(posix.dirname(spec));
    if (entry.startsWith(`${projectRoot}/`)) bases.unshift('.');
    if (!entry.includes('/')) bases.push(posix.join(projectRoot, '**'));
    const places = bases.map((base) => posix.join(base, entry)).filter((path) => !path.startsWith('../'));
    const found = exists ? places.find(exists) : places[0];
    if (found !== undefined) files.add(found);
    else if (isSurelyPath(entry)) {
      files.add(places[0] ?? entry);
      const message = `The Files section names ${entry}, which matches no file.`;
      notices.push({ code: 'missing-file', message, fix: 'Correct the path, or remove it.', line });
    }
  }
  return { files: [...files], notices };
}
