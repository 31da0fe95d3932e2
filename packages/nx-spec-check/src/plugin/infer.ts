import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { CreateNodesContext, CreateNodesResult, CreateNodesResultArray } from '@nx/devkit';
import { REPORTS_ROOT, WORKSPACE_PROJECT } from '../report/folders.js';
import { isSpecPath } from '../spec/locations.js';
import { assertPlatform } from './assert-platform.js';
import { declaredIn } from './declared.js';
import { findProjects, ownerOf, type DeclaredProject } from './find-projects.js';
import { ALL_FILES, inputsIn } from './inputs.js';
import { installedName } from './installed-name.js';
import { matcher } from './matcher.js';
import type { PluginMetadata } from './names.js';
import { readPluginOptions } from './options.js';
import { sharedFiles, specGlobs } from './shared-files.js';
import { projectTargets, workspaceTargets } from './targets.js';

const RUNNER_CONFIG = /(?:^|\/)(?:vite|vitest|jest)\.config\.[^/]+$/;

/** Gives the checks to each project that has a spec, or tests that may cite a root-level one. It reads no spec. */
export async function inferTargets(
  listed: readonly string[],
  given: unknown,
  { workspaceRoot, nxJsonConfiguration: nxJson }: CreateNodesContext,
): Promise<CreateNodesResultArray> {
  assertPlatform();
  const options = readPluginOptions(given);
  const files = listed.filter((file) => !file.startsWith(`${REPORTS_ROOT}/`)).sort();
  const plugin = await installedName(workspaceRoot);
  const all = await findProjects(workspaceRoot, files);
  // A root project without sources only holds scripts, and its runner config gathers the others' tests.
  const projects = all.filter(
    ({ root }) => root !== '.' || all.length === 1 || existsSync(join(workspaceRoot, 'src')),
  );
  const roots = new Set(projects.map(({ root }) => root));
  const readDeclared = declaredIn(nxJson, plugin);
  const declared = new Map(projects.map((project) => [project, readDeclared(project)]));
  const isShared = matcher(options.specs);
  const isClaimed = matcher([...declared.values()].flatMap(({ values }) => values('specs')));
  const specsOf = Map.groupBy(files.filter(isSpecPath), (file) =>
    isShared(file) ? undefined : ownerOf(file, roots),
  );
  const configs = new Map(
    files.filter((file) => RUNNER_CONFIG.test(file)).map((file) => [posix.dirname(file), file]),
  );
  const rootSpecs = (specsOf.get(undefined) ?? []).filter((file) => !isClaimed(file));
  const workspace = {
    root: workspaceRoot,
    shared: sharedFiles(workspaceRoot, [...roots]),
    specs: [...specGlobs(rootSpecs), ...options.specs],
    hasProduction: nxJson.namedInputs?.['production'] !== undefined,
  };

  const inputsOf = inputsIn(workspace);
  const results: [string, CreateNodesResult][] = [];
  for (const [project, own] of declared) {
    const { root } = project;
    const context = { plugin, workspace, declared: own };
    const found = specsOf.get(root) ?? [];
    const hasTests = configs.has(root) || own.hasTestTarget || declaresCheck(project);
    const named = own.values('specs');
    const wanted =
      found.length > 0 ||
      (workspace.specs.length > 0 && hasTests) ||
      (named.length > 0 && (declaresCheck(project) || (await matchesInside(workspaceRoot, root, named))));
    if (!wanted) continue;
    const targets = projectTargets(root, inputsOf(root, own), options.shardsOf(project.name), context);
    const source = found[0] ?? configs.get(root) ?? 'nx.json';
    results.push([source, { projects: { [root]: { targets, ...metadata({ found }) } } }]);
  }
  // It is there without any spec too, so that deleting the last one still meets the guard.
  const whole = {
    name: WORKSPACE_PROJECT,
    projectType: 'library' as const,
    // `targetDefaults` may name any of these, and Nx fails on `{projectRoot}` in a project without files.
    namedInputs: Object.fromEntries(
      ['default', ...Object.keys(nxJson.namedInputs ?? {})].map((name) => [name, [...ALL_FILES]]),
    ),
    targets: workspaceTargets({
      plugin,
      workspace,
      declared: readDeclared({ root: WORKSPACE_PROJECT, layers: [], testScript: false }),
    }),
    ...metadata({ found: rootSpecs, specs: options.specs }),
  };
  return [...results, ['nx.json', { projects: { [WORKSPACE_PROJECT]: whole } }]];
}

function metadata(specCheck: PluginMetadata) {
  return { metadata: { specCheck } };
}

function declaresCheck({ layers }: DeclaredProject): boolean {
  return layers.some(({ targets }) => targets?.['spec-check'] ?? targets?.['behavioral-check']);
}

/** A `specs` in `targetDefaults` speaks for every project, and not all of them have such a file. */
async function matchesInside(
  workspaceRoot: string,
  root: string,
  patterns: readonly string[],
): Promise<boolean> {
  const { globSync } = await import('tinyglobby');
  const inside = patterns.map((pattern) =>
    pattern.startsWith(`${root}/`) ? pattern.slice(root.length + 1) : pattern,
  );
  return (
    globSync(inside, { cwd: join(workspaceRoot, root), dot: true, ignore: '**/node_modules' }).length > 0
  );
}
