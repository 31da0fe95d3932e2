import { createHash, hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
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
export interface State extends Measured {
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

export function changedSince(earlier: State | undefined, hashes: Readonly<Record<string, string>>): string[] {
  return Object.keys(hashes).filter((file) => hashes[file] !== earlier?.hashes[file]);
}

/** The first line is a checksum of the rest, so that a damaged file means a cold run. */
export function readState(project: ProjectFacts, ground: string): State | undefined {
  try {
    const [checksum, json = ''] = readFileSync(pathOf(project), 'utf8').split('\n');
    const state = checksum === hash('sha256', json) ? (JSON.parse(json) as State) : undefined;
    return state?.ground === ground ? state : undefined;
  } catch {
    return undefined;
  }
}

export function writeState(project: ProjectFacts, state: State): void {
  const path = pathOf(project);
  const json = JSON.stringify(state);
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, `${hash('sha256', json)}\n${json}\n`);
  renameSync(draft, path);
}

function pathOf({ workspaceRoot, root }: ProjectFacts): string {
  return join(workspaceRoot, REPORTS_ROOT, root, 'incremental.state');
}

function digestOf(file: string): string {
  try {
    const bytes = statSync(file).isDirectory() ? readdirSync(file).sort().join('/') : readFileSync(file);
    const named = (SCRIPT.test(file) && bytes.toString().match(PASSING_ENV)) || [];
    const values = JSON.stringify(named.map((name) => process.env[name]));
    return createHash('sha1').update(bytes).update(values).digest('base64');
  } catch {
    return 'absent';
  }
}
