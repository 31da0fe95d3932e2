import { createHash, hash } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Measured } from '../behavioral/reuse.js';
import { REPORTS_ROOT } from '../report/folders.js';
import { installedVersion } from '../runners/installed.js';
import type { TestOutcome } from '../trace/model.js';
import { isInlined } from '../workspace/inlined.js';
import type { MirrorEntry } from '../workspace/mirror.js';
import type { ProjectFacts } from '../workspace/model.js';

/** They differ from one command to the next, so they count only for a script that names them. */
const PASSING_ENV =
  /\b(?:PWD|OLDPWD|SHLVL|PATH|INIT_CWD|TERM(?:_\w+)?|COLOR(?:TERM|FGBG)?|FORCE_COLOR|(?:NX_(?!PUBLIC_)|npm_|LERNA_|SSH_|GITHUB_|RUNNER_|ACTIONS_)\w*)\b/g;
const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;

/** What an incremental run leaves for the next. */
export interface State extends Measured, Summary {}

/** The small part of it, which is all that `spec-check` reads. */
export interface Summary extends Pick<Measured, 'inputs'> {
  /** A digest of what every run of a test rests on, beside the text of files. */
  readonly ground: string;
  /** A digest of what only the mutation run rests on. */
  readonly settings: string;
  readonly hashes: Readonly<Record<string, string>>;
  /** Of the test files whose `inputs` hold for all of their tests. */
  readonly outcomes: readonly TestOutcome[];
}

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

/** A run may have read a file before it was saved or after, so no digest stands for it. */
export function blankSavedSince(
  { workspaceRoot }: ProjectFacts,
  time: number,
  hashes: Readonly<Record<string, string>>,
): Record<string, string> {
  // A file that was deleted shows in its folder's time.
  const savedAt = (path: string): number =>
    existsSync(path) ? statSync(path).ctimeMs : savedAt(dirname(path));
  return Object.fromEntries(
    Object.entries(hashes).map(([file, digest]) => [
      file,
      savedAt(join(workspaceRoot, file)) > time ? '' : digest,
    ]),
  );
}

/** A digest of the files that a mirror would copy. */
export function basisOf(project: ProjectFacts, entries: readonly MirrorEntry[]): string {
  return hash('sha256', JSON.stringify(hashFiles(project, copiesOf(entries))));
}

export function inlinedOf(project: ProjectFacts, entries: readonly MirrorEntry[]): Record<string, string> {
  const inlined = copiesOf(entries).filter((path) => isInlined(join(project.workspaceRoot, path)));
  return hashFiles(project, inlined);
}

function copiesOf(entries: readonly MirrorEntry[]): string[] {
  return entries.flatMap(({ kind, path }) => (kind === 'copy' ? path : []));
}

export function changedSince(
  earlier: Summary | undefined,
  hashes: Readonly<Record<string, string>>,
): string[] {
  return Object.keys(hashes).filter((file) => hashes[file] !== earlier?.hashes[file]);
}

export function readState(project: ProjectFacts, ground: string): State | undefined {
  const { summary, results } = open(project, ground) ?? {};
  return results && ({ ...summary, ...JSON.parse(results.toString()) } as State);
}

export function readSummary(project: ProjectFacts, ground: string): Summary | undefined {
  return open(project, ground)?.summary;
}

/** A line each: a checksum of the rest, so that a damaged file means a cold run, the summary and the results. */
export function writeState(project: ProjectFacts, { matrix, trails, layouts, ...summary }: State): void {
  const path = pathOf(project);
  const rest = Buffer.from(`${JSON.stringify(summary)}\n${JSON.stringify({ matrix, trails, layouts })}\n`);
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, `${hash('sha256', rest)}\n`);
  appendFileSync(draft, rest);
  renameSync(draft, path);
}

function open(project: ProjectFacts, ground: string) {
  try {
    const [checksum, rest] = firstLine(readFileSync(pathOf(project)));
    if (checksum !== hash('sha256', rest)) return undefined;
    const [json, results] = firstLine(rest);
    const summary = JSON.parse(json) as Summary;
    return summary.ground === ground ? { summary, results } : undefined;
  } catch {
    return undefined;
  }
}

function firstLine(bytes: Buffer): [line: string, rest: Buffer] {
  const end = bytes.indexOf('\n');
  return [bytes.toString('utf8', 0, end), bytes.subarray(end + 1)];
}

function pathOf({ workspaceRoot, root }: ProjectFacts): string {
  return join(workspaceRoot, REPORTS_ROOT, root, 'incremental.state');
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
