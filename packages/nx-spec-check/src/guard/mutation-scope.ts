import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import picomatch from 'picomatch';
import { featureScope, fileOf, namedBy } from '../behavioral/scope.js';
import { isSource } from '../behavioral/sources.js';
import { isTestCode } from '../behavioral/test-code.js';
import { isInside, ownerAmong } from '../paths.js';
import type { Finding } from '../report/model.js';
import { count } from '../report/words.js';
import type { Comparison } from './comparison.js';
import { formerPaths, rootsOf } from './history.js';
import { listOf } from './static-config.js';
import { strykerConfigOf } from './stryker-config.js';

/** Source files that were mutated and no longer are: `mutate` changed, or they moved out of it or out of the project. */
export function guardMutate({ history, before, after, projects }: Comparison): Finding[] {
  const former = formerPaths(history);
  const scoped = projects.map((project) => {
    const [old, now] = [strykerConfigOf(before, project.formerRoot), strykerConfigOf(after, project.root)];
    // A config that has to be run has its own finding when it changes.
    const [was, is] = old.values && now.values ? [old.values.get('mutate'), now.values.get('mutate')] : [];
    return {
      ...project,
      config: now.file,
      was: mutatedParts(project.formerRoot, was),
      is: mutatedParts(project.root, is),
    };
  });
  const [byRoot, byFormerRoot] = [
    Map.groupBy(scoped, ({ root }) => root),
    Map.groupBy(scoped, ({ formerRoot }) => formerRoot),
  ];
  const [owner, formerOwner] = [ownerAmong(byRoot.keys()), ownerAmong(rootsOf(history.before))];
  const existed = new Set(history.before.files);
  const lost = history.after.files.flatMap((path) => {
    const origin = former(path);
    const [home] = byRoot.get(owner(path)) ?? [];
    // A new file is held to the old config of its own project.
    const [from] = existed.has(origin) ? (byFormerRoot.get(formerOwner(origin)) ?? []) : [home];
    if (!home || !from?.wasGated || !isInside(from.formerRoot, origin) || !isSource(from.formerRoot, origin))
      return [];
    const parts = home === from || home.isGated ? home.is(path) : [];
    const isLost = !parts.includes('') && from.was(origin).some((part) => !parts.includes(part));
    return isLost ? { path, file: from.config ?? path } : [];
  });
  return [...Map.groupBy(lost, ({ file }) => file)].map(([file, group]) => ({
    code: 'guard-mutate-narrower',
    message: `Mutation no longer covers ${some(group.map(({ path }) => path))}.`,
    file,
  }));
}

/** Source files that a spec's Files section has stopped covering. */
export function guardFiles({ history, features, projects }: Comparison): Finding[] {
  const former = formerPaths(history);
  const owner = ownerAmong(projects.map(({ root }) => root));
  const renamed = history.changes.flatMap(({ from, to }) => (from && to && from !== to ? to : []));
  return features.flatMap(({ old, now }) => {
    if (!old || !now || old.draft || old.files.length + now.files.length === 0) return [];
    // Without the section all is mutated, but code that no test reaches stops counting against the score.
    const [was, is] = [featureScope(old), namedBy(now)];
    const home = owner(now.spec);
    const candidates = isDeepStrictEqual(old.files, now.files) ? renamed : history.after.files;
    const lost = candidates.filter(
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

/** Gives the ranges of a file that `mutate` names, where `''` is the whole file. It is the run's rule, without a disk. */
export function mutatedParts(root: string, mutate: unknown): (path: string) => string[] {
  if (mutate === undefined) return (path) => (isSource(root, path) ? [''] : []);
  const rules = listOf(mutate)
    .map(String)
    .map((pattern) => {
      const excludes = pattern.startsWith('!');
      const glob = posix.normalize(fileOf(pattern).slice(excludes ? 1 : 0));
      const names = picomatch(glob, { dot: excludes });
      return {
        excludes,
        matches: (path: string) => names(path) && (excludes || !isTestCode(path) || isTestCode(pattern)),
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
