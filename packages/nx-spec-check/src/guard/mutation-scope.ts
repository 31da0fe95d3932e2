import { posix } from 'node:path';
import picomatch from 'picomatch';
import { featureScope, fileOf, namedBy } from '../behavioral/scope.js';
import { isTestCode } from '../behavioral/test-code.js';
import type { Finding } from '../report/model.js';
import { count } from '../report/words.js';
import type { Comparison } from './comparison.js';
import { formerPaths, isInside, ownerAmong, SCRIPT } from './history.js';
import { listOf } from './static-config.js';
import { strykerConfigOf } from './stryker-config.js';

const NOT_MUTATED =
  /\.d\.[cm]?ts$|\.html?$|^[^/]*\.(?:config|conf|preset|workspace)\.[^/]+$|^(?:dist|build|out-tsc|coverage|test-output|tmp|reports)\//;

/** Whether a file of a project is mutated when the Stryker config has no `mutate`. */
export function isSource(root: string, path: string): boolean {
  const inner = posix.relative(`/${root}`, `/${path}`);
  return SCRIPT.test(inner) && !isTestCode(inner) && !NOT_MUTATED.test(inner);
}

/** Source files that were mutated and no longer are, whether `mutate` changed or they moved out of it. */
export function guardMutate({ history, before, after, projects }: Comparison): Finding[] {
  const former = formerPaths(history);
  const filesByRoot = Map.groupBy(history.after.files, ownerAmong(projects.map(({ root }) => root)));
  return projects.flatMap(({ root, formerRoot, wasGated }) => {
    if (!wasGated) return [];
    const [old, now] = [strykerConfigOf(before, formerRoot), strykerConfigOf(after, root)];
    if (!old.values || !now.values) return [];
    const [was, is] = [
      mutatedParts(formerRoot, old.values.get('mutate')),
      mutatedParts(root, now.values.get('mutate')),
    ];
    const lost = (filesByRoot.get(root) ?? []).filter((path) => {
      const origin = isInside(formerRoot, former(path))
        ? former(path)
        : posix.join(formerRoot, posix.relative(`/${root}`, `/${path}`));
      if (!isSource(formerRoot, origin)) return false;
      const parts = is(path);
      return !parts.includes('') && was(origin).some((part) => !parts.includes(part));
    });
    if (lost.length === 0) return [];
    return {
      code: 'guard-mutate-narrower',
      message: `Mutation no longer covers ${some(lost)}.`,
      file: now.file ?? lost[0],
    };
  });
}

/** Source files that a spec's Files section has stopped covering. */
export function guardFiles({ history, features, projects }: Comparison): Finding[] {
  const former = formerPaths(history);
  const owner = ownerAmong(projects.map(({ root }) => root));
  return features.flatMap(({ old, now }) => {
    if (!old || !now || old.draft || old.files.length + now.files.length === 0) return [];
    // Without the section all is mutated, but code that no test reaches stops counting against the score.
    const [was, is] = [featureScope(old), namedBy(now)];
    const home = owner(now.spec);
    const lost = history.after.files.filter(
      (path) =>
        (old.files.length > 0 || home === '.' || owner(path) === home) &&
        was(former(path)) &&
        !is(path) &&
        isSource(owner(former(path)), former(path)),
    );
    if (lost.length === 0) return [];
    const message = `The Files section no longer covers ${some(lost)}.`;
    return { code: 'guard-files-narrower', message, feature: now.id, file: now.spec };
  });
}

/** Gives the ranges of a file that `mutate` names, where `''` is the whole file. */
function mutatedParts(root: string, mutate: unknown): (path: string) => string[] {
  if (mutate === undefined) return (path) => (isSource(root, path) ? [''] : []);
  const rules = listOf(mutate)
    .map(String)
    .map((pattern) => {
      const excludes = pattern.startsWith('!');
      const glob = posix.normalize(fileOf(pattern).slice(excludes ? 1 : 0));
      return {
        excludes,
        matches: picomatch(glob, { dot: excludes }),
        range: pattern.slice(fileOf(pattern).length),
      };
    });
  return (path) => {
    if (/\.(?:spec|test)\.[^/]+$/.test(path)) return [];
    const matching = rules.filter(({ matches }) => matches(posix.relative(`/${root}`, `/${path}`)));
    return matching.slice(matching.findLastIndex(({ excludes }) => excludes) + 1).map(({ range }) => range);
  };
}

function some(paths: readonly string[]): string {
  const rest = paths.length - 3;
  return paths.slice(0, 3).join(', ') + (rest > 0 ? ` and ${count(rest, 'more file')}` : '');
}
