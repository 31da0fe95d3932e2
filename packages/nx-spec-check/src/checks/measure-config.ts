import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PartialStrykerOptions } from '@stryker-mutator/api/core';
import picomatch from 'picomatch';
import { glob } from 'tinyglobby';
import { featureScope, fileOf } from '../behavioral/scope.js';
import { BUILT_FOLDERS, isSource } from '../behavioral/sources.js';
import { isTestCode } from '../behavioral/test-code.js';
import { messageOf } from '../message-of.js';
import { CONFIG_NAMES } from '../stryker/settings.js';
import type { Manifest } from '../trace/model.js';
import { UserError } from '../user-error.js';
import type { ProjectFacts } from '../workspace/model.js';

/** The user's Stryker config, whose paths are relative to the project. A project needs none. */
export async function loadBaseConfig(
  project: ProjectFacts,
  strykerConfig?: string,
): Promise<PartialStrykerOptions> {
  const found = CONFIG_NAMES.map((name) => posix.join(project.root, name)).find((path) =>
    existsSync(join(project.workspaceRoot, path)),
  );
  const path = strykerConfig ?? found;
  if (path === undefined) return {};
  const file = join(project.workspaceRoot, path);
  try {
    const config: unknown = path.endsWith('.json')
      ? JSON.parse(new TextDecoder().decode(readFileSync(file)))
      : ((await import(pathToFileURL(file).href)) as { default: unknown }).default;
    if (typeof config !== 'object' || config === null || Array.isArray(config))
      throw new Error('It holds no object.');
    const { mutate = [], thresholds } = config as PartialStrykerOptions;
    if (!Array.isArray(mutate) || mutate.some((entry) => typeof entry !== 'string'))
      throw new Error('"mutate" is no list of patterns.');
    if (typeof (thresholds?.break ?? 0) !== 'number') throw new Error('"thresholds.break" is no number.');
    return config;
  } catch (error) {
    const cause = messageOf(error).replaceAll(file, path);
    throw new UserError(
      'bad-stryker-config',
      `${path} could not be read: ${cause}`,
      'Mend the file, or name another with "strykerConfig".',
    );
  }
}

/** The files and ranges to mutate: the base config's `mutate`, or else the sources, as far as a spec's scope covers them. */
export async function mutationScope(
  project: ProjectFacts,
  manifest: Manifest,
  baseConfig: PartialStrykerOptions,
  mutateDependencies = false,
): Promise<string[]> {
  const own = baseConfig.mutate
    ? await configured(project, baseConfig.mutate as string[])
    : await sources(project, project.root);
  const borrowed = await Promise.all(
    (mutateDependencies ? project.dependencyRoots : []).map((root) => sources(project, root)),
  );
  const scopes = manifest.features.map(featureScope);
  const testFiles = new Set(manifest.tests.map(({ file }) => file));
  // A test that is mutated fails by itself, which would count as a kill.
  const isTest = (file: string) =>
    /\.(?:spec|test)\.[^/]+$/.test(file) || (testFiles.has(file) && isTestCode(file));
  return [...new Set([...own, ...borrowed.flat()])]
    .filter((entry) => !isTest(fileOf(entry)) && scopes.some((inScope) => inScope(fileOf(entry))))
    .sort();
}

async function filesOf(
  { workspaceRoot, projectRoots }: ProjectFacts,
  root: string,
  patterns: readonly string[],
  ignore: readonly string[] = [],
) {
  const nested = projectRoots
    .map((each) => posix.relative(`/${root}`, `/${each}`))
    .filter((each) => each && !each.startsWith('..'));
  return glob(patterns, {
    cwd: join(workspaceRoot, root),
    ignore: ['**/node_modules/**', ...nested.map((each) => `${each}/**`), ...ignore],
    expandDirectories: false,
    followSymbolicLinks: false,
  });
}

async function sources(project: ProjectFacts, root: string): Promise<string[]> {
  const built = BUILT_FOLDERS.map((folder) => `${folder}/**`);
  const files = await filesOf(project, root, ['**'], built);
  return files.map((file) => posix.join(root, file)).filter((file) => isSource(root, file));
}

/** As in Stryker, each pattern adds files and each with `!` takes them away, in order. */
async function configured(project: ProjectFacts, patterns: readonly string[]): Promise<string[]> {
  let entries: string[] = [];
  for (const pattern of patterns) {
    if (pattern.startsWith('!')) {
      const excluded = picomatch(pattern.slice(1).replace(/^\.\//, ''), { dot: true });
      entries = entries.filter((entry) => !excluded(fileOf(entry)));
    } else {
      const range = pattern.slice(fileOf(pattern).length);
      const files = await filesOf(project, project.root, [fileOf(pattern)]);
      // A mutated helper would earn kills that say nothing of the product, unless the pattern asks for such files.
      const wanted = files.filter((file) => !isTestCode(file) || isTestCode(pattern));
      entries.push(...wanted.map((file) => file + range));
    }
  }
  return entries.map((entry) => posix.join(project.root, entry));
}
