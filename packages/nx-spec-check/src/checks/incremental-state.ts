import { hash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Measured } from '../behavioral/reuse.js';
import { REPORTS_ROOT } from '../report/folders.js';
import type { TestOutcome } from '../trace/model.js';
import type { ProjectFacts } from '../workspace/model.js';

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
