import { posix } from 'node:path';
import { AC_ENV, FILES_ENV, JUNIT_ENV, mergeBaseCommand, SINCE_ENV } from './command-line.js';
import { distinct, type Declared, type Input } from './declared.js';
import { REPORTS_ROOT } from '../report/folders.js';

/**
 * `production` leaves out a dependency's test set-up and configs, which a dependent's tests may load all the same.
 * This is one glob because Nx hashes each fileset of a dependency by itself, so a negation would take nothing away.
 */
const LOADABLE =
  '{projectRoot}/**/!(*.md|*.spec.ts|*.spec.tsx|*.spec.js|*.spec.jsx|*.test.ts|*.test.tsx|*.test.js|*.test.jsx|stryker.config.*)';
const SPEC_TOOL = /^(?:specs|openspec|\.kiro)\//;
const NO_REPORTS = `!{workspaceRoot}/${REPORTS_ROOT}/**/*`;

export interface WorkspaceFiles {
  /** Globs, from `sharedFiles`. */
  readonly shared: readonly string[];
  /** Paths and globs of the root-level specs. */
  readonly specs: readonly string[];
  /** Nx fails on a named input that `nx.json` does not define. */
  readonly hasProduction: boolean;
}

/**
 * All that a project's results rest on. With no `externalDependencies` among them, Nx hashes every installed
 * package, which covers the runner, Stryker and this plugin under any name.
 */
export function projectInputs(root: string, declared: Declared, workspace: WorkspaceFiles): Input[] {
  const named = ['specs', 'strykerConfig'].flatMap(declared.values).flatMap((path) => readings(root, path));
  const specs = workspace.specs
    .flatMap(orFolder)
    .map((path) =>
      SPEC_TOOL.test(path) && !path.includes('*') ? `${path.split('/')[0]}/**/${posix.basename(path)}` : path,
    );
  const readsRootMarkdown = specs.some((path) => /^(?:\*\*\/)?[^/]+$/.test(path));
  return distinct<Input>([
    '{projectRoot}/**/*',
    ...(root === '.' ? [`!{projectRoot}/${REPORTS_ROOT}/**/*`] : []),
    workspace.hasProduction ? '^production' : '^default',
    { fileset: LOADABLE, dependencies: true },
    ...[...workspace.shared, ...specs].map((glob) => `{workspaceRoot}/${glob}`),
    ...(readsRootMarkdown || named.some((path) => !path.includes('/')) ? [] : ['!{workspaceRoot}/*.md']),
    ...named.flatMap(orFolder).flatMap((path) => [`{workspaceRoot}/${path}`, onDisk(path)]),
    ...['.env', '.env.local', '.env.test', '.env.test.local']
      .flatMap((name) => readings(root, name))
      .map(onDisk),
    ...['default', ...declared.testInputs].flatMap((input) => widened(input, declared, [])),
    { runtime: 'node --version' },
    ...optionInputs(declared),
    { dependentTasksOutputFiles: '**/*', transitive: true },
  ]);
}

/** A report is usually ignored by git, and so by Nx. It is hashed once the tasks that write it have run. */
export function junitInputs(root: string, declared: Declared): Input[] {
  const reports = declared.values('junit').flatMap((path) => readings(root, path));
  return [...distinct(reports).flatMap(orFolder).map(onDisk), { env: JUNIT_ENV }];
}

/** The guard looks at every change. */
export function workspaceInputs(declared: Declared): Input[] {
  return [
    '{workspaceRoot}/**/*',
    NO_REPORTS,
    ...optionInputs(declared),
    { dependentTasksOutputFiles: '**/part.json' },
  ];
}

/** Nx hashes only the text of an option, while a ref moves and a file changes. */
function optionInputs(declared: Declared): Input[] {
  const commands = declared.values('since').flatMap((ref) => mergeBaseCommand(ref) ?? []);
  return [
    ...[SINCE_ENV, FILES_ENV, AC_ENV].map((env) => ({ env })),
    ...commands.map((runtime) => ({ runtime })),
  ];
}

function orFolder(path: string): string[] {
  return /\*|\.(?:md|xml|json|[cm]?js)$/.test(path) ? [path] : [path, posix.join(path, '**/*')];
}

function onDisk(path: string): Input {
  return { fileset: `{workspaceRoot}/${path}`, includeIgnored: true };
}

/** A path in an option may start at the workspace root or at the project. */
function readings(root: string, path: string): string[] {
  if (path.startsWith('!') || posix.isAbsolute(path)) return [];
  const both = path.startsWith(`${root}/`) ? [path] : [path, posix.join(root, path)];
  return both.map((each) => posix.normalize(each)).filter((each) => !each.startsWith('../'));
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
