import { posix } from 'node:path';
import { REPORTS_ROOT } from '../report/folders.js';
import { memoize } from '../trace/memoize.js';
import { distinct, type Declared, type Input } from './declared.js';
import { digestCommand, JUNIT_ENV, mergeBaseCommand, OPTIONS_ENV, SINCE_ENV } from './option-inputs.js';
import { asGlob } from './shared-files.js';

/**
 * `production` leaves out a dependency's test set-up and configs, which a dependent's tests may load all the same.
 * This is one glob because Nx hashes each fileset of a dependency by itself, so a negation would take nothing away.
 */
const LOADABLE =
  '{projectRoot}/**/!(*.md|*.spec.ts|*.spec.tsx|*.spec.js|*.spec.jsx|*.test.ts|*.test.tsx|*.test.js|*.test.jsx|stryker.config.*)';
export const ALL_FILES = ['{workspaceRoot}/**/*', `!{workspaceRoot}/${REPORTS_ROOT}/**/*`];

export interface WorkspaceFiles {
  readonly root: string;
  /** Globs, from `sharedFiles`. */
  readonly shared: readonly string[];
  /** Globs for the root-level specs. */
  readonly specs: readonly string[];
  /** Nx fails on a named input that `nx.json` does not define. */
  readonly hasProduction: boolean;
}

/** Gives `projectInputs`. Most projects have the same list, since it is written in `{projectRoot}`. */
export function inputsIn(workspace: WorkspaceFiles): (root: string, declared: Declared) => readonly Input[] {
  const alike = memoize((declared: Declared) => projectInputs('{projectRoot}', declared, workspace));
  return (root, declared) =>
    root === '.' || namedFiles(declared).length > 0
      ? projectInputs(root, declared, workspace)
      : alike(declared);
}

/**
 * All that a project's results rest on. With no `externalDependencies` among them, Nx hashes every installed
 * package, which covers the runner, Stryker and this plugin under any name. Each target lists them in full, since a
 * project could redefine a named input, and so replay an old pass.
 */
function projectInputs(root: string, declared: Declared, workspace: WorkspaceFiles): Input[] {
  const named = namedFiles(declared);
  const globs = [...workspace.specs, ...named.flatMap((path) => readings(root, path))].flatMap(orFolder);
  const added = ['default', ...declared.testInputs].flatMap((input) => widened(input, declared, []));
  const addedGlobs = added.flatMap(
    (input) =>
      /^\{workspaceRoot\}\/(.*)/.exec((typeof input === 'string' ? input : textOf(input)) ?? '')?.[1] ?? [],
  );
  const readsRootMarkdown = [...globs, ...addedGlobs].some((glob) =>
    /^(?:\*\*\/)?[^/]*(?:md\}?|\*)$/.test(glob),
  );
  // These may lie in a folder that git ignores, or outside the workspace.
  const foreign = named.filter((path) => !path.startsWith(`${root}/`));
  return distinct<Input>([
    '{projectRoot}/**/*',
    ...(root === '.' ? [`!{projectRoot}/${REPORTS_ROOT}/**/*`] : []),
    workspace.hasProduction ? '^production' : '^default',
    { fileset: LOADABLE, dependencies: true },
    ...[...workspace.shared, ...globs].map((glob) => `{workspaceRoot}/${glob}`),
    ...(readsRootMarkdown ? [] : ['!{workspaceRoot}/*.md']),
    ...digested(workspace, root, foreign),
    ...['{workspaceRoot}/.env*', '{projectRoot}/.env*'].map((fileset) => ({ fileset, includeIgnored: true })),
    ...added,
    { runtime: 'node --version' },
    // Runners and tests act on it, so Nx hashes it for the test target too.
    { env: 'CI' },
    ...optionInputs(declared),
    { dependentTasksOutputFiles: '**/*', transitive: true },
  ]);
}

/** A report is usually ignored by git, and so by Nx. It is hashed once the tasks that write it have run. */
export function junitInputs(root: string, declared: Declared, workspace: WorkspaceFiles): Input[] {
  return [...digested(workspace, root, declared.values('junit')), { env: JUNIT_ENV }];
}

/** The guard looks at every change. */
export function workspaceInputs(declared: Declared): Input[] {
  return [...ALL_FILES, ...optionInputs(declared), { dependentTasksOutputFiles: '**/part.json' }];
}

function namedFiles(declared: Declared): string[] {
  return ['specs', 'strykerConfig'].flatMap(declared.values);
}

function optionInputs(declared: Declared): Input[] {
  const commands = declared.values('since').flatMap((ref) => mergeBaseCommand(ref) ?? []);
  return [...[SINCE_ENV, OPTIONS_ENV].map((env) => ({ env })), ...commands.map((runtime) => ({ runtime }))];
}

function orFolder(path: string): string[] {
  return /\*|\.(?:md|xml|json|[cm]?js)$/.test(path) ? [path] : [path, posix.join(path, '**/*')];
}

function digested(workspace: WorkspaceFiles, root: string, patterns: readonly string[]): Input[] {
  return patterns.length > 0 ? [{ runtime: digestCommand(workspace.root, root, patterns) }] : [];
}

/** A path in an option may start at the project or, unless it opens with a wildcard, at the workspace root. */
function readings(root: string, path: string): string[] {
  if (path.startsWith('!') || posix.isAbsolute(path)) return [];
  const inProject = posix.join(asGlob(root), path.startsWith(`${root}/`) ? path.slice(root.length) : path);
  const both =
    path.startsWith(`${root}/`) || path.startsWith('*') ? [inProject] : [posix.normalize(path), inProject];
  return both.filter((each) => !each.startsWith('../'));
}

/**
 * The part of a user's input that adds to ours. A negation would take files out of our own globs too (a spec, under
 * `!**\/*.md`), and a list of packages would stop Nx from hashing the others.
 */
function widened(input: Input, declared: Declared, seen: readonly string[]): Input[] {
  const text = typeof input === 'string' ? input : textOf(input);
  if (text === undefined) return typeof input === 'object' && 'externalDependencies' in input ? [] : [input];
  if (/^(?:\^?!|\{projectRoot\})/.test(text)) return [];
  if (/^(?:\^|\{workspaceRoot\})/.test(text)) return [input];
  if (seen.includes(text)) return [];
  return (declared.namedInputs[text] ?? []).flatMap((each) => widened(each, declared, [...seen, text]));
}

/** The string that means the same, if there is one. */
function textOf(input: Exclude<Input, string>): string | undefined {
  if ('projects' in input || 'includeIgnored' in input) return undefined;
  const prefix = 'dependencies' in input && input.dependencies ? '^' : '';
  if ('fileset' in input) return prefix + input.fileset;
  return 'input' in input ? prefix + input.input : undefined;
}
