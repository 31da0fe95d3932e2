import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isInside, ownerAmong } from '../paths.js';
import { assembleSpecs } from '../spec/assemble-specs.js';
import { isNeverASpec, isSpecPath } from '../spec/locations.js';
import type { Feature } from '../spec/model.js';
import { parseSpec } from '../spec/parse-spec.js';
import type { FeaturePair } from './criteria.js';
import { formerPaths, rootsOf, type History, type Snapshot } from './history.js';
import type { NxSettings } from './nx-settings.js';
import { fieldsOf, listOf } from './static-config.js';

interface SpecFile {
  readonly spec: string;
  readonly projectRoot: string;
  readonly idPattern?: string;
}

/** Every spec of the workspace, by the root of its project: those in the usual places, and those that options name. */
export function featuresByRoot(snapshot: Snapshot, settings: NxSettings): Map<string, readonly Feature[]> {
  const roots = rootsOf(snapshot);
  const usual = Map.groupBy(snapshot.files.filter(isSpecPath), ownerAmong(roots));
  const markdown = snapshot.files.filter((path) => /\.(?:md|markdown|mdx|txt)$/i.test(path));
  const entries = roots.map((projectRoot) => {
    const patterns = [
      ...listOf(settings.option(projectRoot, 'specs')),
      ...(projectRoot === '.' ? pluginSpecs(settings) : []),
    ];
    const named = patterns.length === 0 ? [] : markdown.filter(namedBy(patterns, projectRoot));
    const idPattern = settings.option(projectRoot, 'idPattern') as string | undefined;
    // A project's option replaces the usual places, while the plugin's adds to them.
    const found = patterns.length > 0 && projectRoot !== '.' ? [] : (usual.get(projectRoot) ?? []);
    const specs = [...new Set([...found, ...named])];
    return [
      projectRoot,
      read(
        snapshot,
        specs.map((spec) => ({ spec, projectRoot, idPattern })),
      ),
    ] as const;
  });
  return new Map(entries);
}

/** Whether a spec that lies in no project is judged with the whole workspace. */
export function isRootLevel(settings: NxSettings): (spec: string) => boolean {
  const named = namedBy(pluginSpecs(settings), '.');
  return (spec) => isSpecPath(spec) || named(spec);
}

/** Pairs the features that a run has read with the same files at the merge base. */
export function withFormerFeatures(
  history: History,
  features: readonly Feature[],
  rootOf: (spec: string) => string,
): FeaturePair[] {
  const former = formerPaths(history);
  const files = features.map(({ spec, idPattern }) => ({
    spec: former(spec),
    projectRoot: rootOf(spec),
    idPattern,
  }));
  return pairFeatures(history, read(history.before, files), features);
}

/** Pairs by path, through renames. */
export function pairFeatures(
  history: History,
  before: readonly Feature[],
  after: readonly Feature[],
): FeaturePair[] {
  const former = formerPaths(history);
  const old = new Map(before.map((feature) => [feature.spec, feature]));
  const now = new Map(after.map((feature) => [former(feature.spec), feature]));
  return [...new Set([...old.keys(), ...now.keys()])].map((spec) => ({
    old: old.get(spec),
    now: now.get(spec),
  }));
}

function read(snapshot: Snapshot, files: readonly SpecFile[]): readonly Feature[] {
  const exists = (entry: string) => {
    const [folder, { base, isGlob }] = [entry.replace(/\/$/, ''), picomatch.scan(entry)];
    const matches = isGlob ? picomatch([entry, `${entry}/**`], { dot: true }) : () => false;
    return snapshot.files.some((path) => path.startsWith(base) && (isInside(folder, path) || matches(path)));
  };
  const parsed = files.flatMap((file) => {
    const text = snapshot.read(file.spec);
    return text === undefined ? [] : parseSpec(text, { ...file, exists });
  });
  return assembleSpecs(parsed).features;
}

function pluginSpecs({ plugins }: NxSettings): unknown[] {
  return plugins.flatMap(({ options }) => listOf(fieldsOf(options)['specs']));
}

/** A pattern may start at the workspace root or at the project, and may name a folder. */
function namedBy(patterns: readonly unknown[], root: string): (path: string) => boolean {
  const all = patterns.map((pattern) =>
    String(pattern).replace('{workspaceRoot}/', '').replace('{projectRoot}', root),
  );
  const readings = (negated: boolean) =>
    all
      .flatMap((pattern) => (pattern.startsWith('!') === negated ? pattern.replace(/^!/, '') : []))
      .flatMap((pattern) => [posix.normalize(pattern), posix.join(root, pattern)]);
  const matcher = (globs: string[]) =>
    picomatch(
      globs.flatMap((glob) => [glob, posix.join(glob, '**/*.md')]),
      { dot: true },
    );
  const named = readings(false);
  const [matches, excluded] = [matcher(named), matcher(readings(true))];
  return (path) => !excluded(path) && (named.includes(path) || (matches(path) && !isNeverASpec(path)));
}
