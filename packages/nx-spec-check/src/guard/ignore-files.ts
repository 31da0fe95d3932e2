import { posix } from 'node:path';
import ignore from 'ignore';
import { isSource } from '../behavioral/sources.js';
import { isInside } from '../paths.js';
import type { Finding } from '../report/model.js';
import type { Comparison } from './comparison.js';
import { MANIFESTS, textsOf } from './history.js';

/** Nx sees no ignored file, even a tracked one: an ignored spec has no targets, and an ignored source affects nothing. */
export function guardIgnoreFiles({ history, features, projects }: Comparison): Finding[] {
  const edits = history.changes.filter(({ to }) => /(?:^|\/)\.(?:git|nx)ignore$/.test(to ?? ''));
  if (edits.length === 0) return [];
  const gated = projects.filter(({ wasGated }) => wasGated).map(({ root }) => root);
  const kept = new Set(history.after.files);
  const watched = [
    ...features.flatMap(({ old }) => (old && !old.draft ? old.spec : [])),
    ...gated.flatMap((root) => MANIFESTS.map((name) => posix.join(root, name))),
    ...history.before.files.filter((path) =>
      gated.some((root) => isInside(root, path) && isSource(root, path)),
    ),
  ].filter((path) => kept.has(path));
  return edits.flatMap(({ from, to: file = '' }) => {
    const folder = posix.dirname(file);
    const [old, now] = textsOf(history, { from: from === file ? from : undefined, to: file }).map((text) =>
      ignore().add(text),
    );
    const hidden = watched.find((path) => {
      const inner = posix.relative(`/${folder}`, `/${path}`);
      return isInside(folder, path) && now?.ignores(inner) && !old?.ignores(inner);
    });
    return hidden ? { code: 'guard-file-ignored', message: `${hidden} is now hidden from Nx.`, file } : [];
  });
}
