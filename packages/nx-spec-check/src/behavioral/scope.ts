import picomatch from 'picomatch';
import type { Feature } from '../spec/model.js';

/** Whether a spec's Files section names a file, or a folder above it. */
export function namedBy({ files }: Feature): (file: string) => boolean {
  if (files.length === 0) return () => false;
  const folders = files.map((entry) => entry.replace(/\/$/, ''));
  const matches = picomatch(
    folders.flatMap((entry) => [entry, `${entry}/**`]),
    { dot: true },
  );
  // Brackets in a path such as `app/[id]/page.ts` are no pattern.
  return (file) => matches(file) || folders.some((entry) => file === entry || file.startsWith(`${entry}/`));
}

/** Whether a file's mutants count for a feature. Without a Files section they all do. */
export function featureScope(feature: Feature): (file: string) => boolean {
  return feature.files.length === 0 ? () => true : namedBy(feature);
}

/** The file of an entry in `mutate`, which may end in a range such as `:3-9`. */
export function fileOf(entry: string): string {
  return entry.replace(/:\d+(?::\d+)?-\d+(?::\d+)?$/, '');
}
