import { createHash, hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Measured } from '../behavioral/reuse.js';
import { REPORTS_ROOT } from '../report/folders.js';
import { installedVersion } from '../runners/installed.js';
import { memoize } from '../trace/memoize.js';
import { isInlined } from '../workspace/inlined.js';
import type { MirrorEntry } from '../workspace/mirror.js';
import type { ProjectFacts } from '../workspace/model.js';

/** They differ from one command to the next, so they count only for a script that names them. */
const PASSING_ENV =
  /\b(?:PWD|OLDPWD|SHLVL|PATH|INIT_CWD|TERM(?:_\w+)?|COLOR(?:TERM|FGBG)?|FORCE_COLOR|(?:NX_(?!PUBLIC_)|npm_|LERNA_|SSH_|GITHUB_|RUNNER_|ACTIONS_)\w*)\b/g;
const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;

type Digests = Readonly<Record<string, string>>;

export function groundOf(project: ProjectFacts, entries: readonly MirrorEntry[]): string {
  const env = Object.entries(process.env).filter(([name]) => name !== '_' && name.search(PASSING_ENV) !== 0);
  const layout = entries.map(({ path }) => path).filter((file) => file !== posix.dirname(REPORTS_ROOT));
  const tools = [
    process.version,
    process.platform,
    installedVersion(import.meta.dirname, '@stryker-mutator/core'),
    digestOf(join(import.meta.dirname, '../../package.json')),
  ];
  return hash(
    'sha256',
    JSON.stringify([tools, project.name, project.root, project.test, layout, env.sort()]),
  );
}

export function hashFiles({ workspaceRoot }: ProjectFacts, files: readonly string[]): Record<string, string> {
  return Object.fromEntries([...new Set(files)].map((file) => [file, digestOf(join(workspaceRoot, file))]));
}

/**
 * The digests of what a run used. It reads a linked file as it is at that moment, so none stands for one
 * that was saved meanwhile.
 * @param before Those that were taken as the run started, and the files that count even if no test used them.
 */
export function hashInputs(
  project: ProjectFacts,
  entries: readonly MirrorEntry[],
  { inputs }: Measured,
  before: { readonly time: number; readonly watched: readonly string[]; readonly hashes: Digests },
): Record<string, string> {
  const [copies, used] = [new Set(copiesOf(entries)), new Set(Object.values(inputs).flat())];
  const isSaved = memoize((file: string) => {
    const path = join(project.workspaceRoot, file);
    return existsSync(path) && statSync(path).ctimeMs > before.time;
  });
  // It may have been deleted, or its folder replaced. Any new entry in a folder on its way looks the same.
  const isDisturbed = (file: string): boolean =>
    file !== '.' && (isSaved(file) || isDisturbed(posix.dirname(file)));
  const files = [...new Set([...before.watched, ...used])].filter((file) => file !== '*');
  return Object.fromEntries(
    files.map((file) => {
      const digest = before.hashes[file] ?? digestOf(join(project.workspaceRoot, file));
      const isUnsure = !copies.has(file) && (used.has(file) ? isDisturbed(file) : isSaved(file));
      return [file, isUnsure ? '' : digest];
    }),
  );
}

/**
 * A digest of the files that a mirror would copy.
 * @param known Digests that were just taken.
 */
export function basisOf(project: ProjectFacts, entries: readonly MirrorEntry[], known: Digests): string {
  return basisIn(project.workspaceRoot, copiesOf(entries), known);
}

export function basisIn(folder: string, copies: readonly string[], known: Digests = {}): string {
  const digests = new Map(Object.entries(known));
  return hash(
    'sha256',
    JSON.stringify(copies.map((file) => [file, digests.get(file) ?? digestOf(join(folder, file))])),
  );
}

export function inlinedOf(project: ProjectFacts, entries: readonly MirrorEntry[]): Record<string, string> {
  const inlined = copiesOf(entries).filter((path) => isInlined(join(project.workspaceRoot, path)));
  return hashFiles(project, inlined);
}

function copiesOf(entries: readonly MirrorEntry[]): string[] {
  return entries.flatMap(({ kind, path }) => (kind === 'copy' ? path : []));
}

/** Of the variables that a script names, and that count only where they are named. */
export function passingValues(script: string): string {
  return JSON.stringify(script.match(PASSING_ENV)?.map((name) => process.env[name]) ?? []);
}

function digestOf(file: string): string {
  try {
    const bytes = statSync(file).isDirectory() ? readdirSync(file).sort().join('/') : readFileSync(file);
    const values = passingValues(SCRIPT.test(file) ? bytes.toString() : '');
    return createHash('sha1').update(bytes).update(values).digest('base64');
  } catch {
    return 'absent';
  }
}
