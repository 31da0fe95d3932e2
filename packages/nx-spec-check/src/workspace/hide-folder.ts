import { sep } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Makes the paths in a text relative to a folder, however they are spelt. */
export function hideFolder(text: string, folder: string): string {
  return [pathToFileURL(folder).href, folder, folder.replaceAll(sep, '/')].reduce(
    (clean, path) =>
      clean
        .replaceAll(`${path}/`, '')
        .replaceAll(path + sep, '')
        .replaceAll(path, '.'),
    text,
  );
}
