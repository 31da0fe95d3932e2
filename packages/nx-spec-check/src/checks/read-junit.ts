import { readFile } from 'node:fs/promises';
import { posix, resolve } from 'node:path';
import { LIMITS, MEGABYTE } from '../spec/limits.js';
import { parseJunit } from '../trace/junit/parse-junit.js';
import { memoize } from '../trace/memoize.js';
import type { RunFault, TestRun } from '../trace/model.js';
import { environmentHider } from '../workspace/hide-environment.js';
import { matchFiles, statOf } from './match-files.js';

export interface JunitRequest {
  readonly workspaceRoot: string;
  readonly projectRoot: string;
  /** Paths, folders or globs, from the project or the workspace root. Each must match a report. */
  readonly patterns: readonly string[];
}

/** The outcomes in existing JUnit reports. What is wrong with a report comes back as a fault. */
export async function readJunit(request: JunitRequest): Promise<TestRun> {
  const { workspaceRoot, projectRoot, patterns } = request;
  const matches = matchFiles(workspaceRoot, projectRoot, patterns, '.xml');
  const runs = matches
    .filter(({ files }) => files.length === 0)
    .map(({ pattern }) =>
      refusal({
        message: `No JUnit report was found at ${pattern}.`,
        fix: 'Run the tests with a JUnit reporter first, or correct the path.',
      }),
    );
  for (const report of new Set(matches.flatMap(({ files }) => files)))
    runs.push(await readReport(report, request));
  const hide = environmentHider();
  return {
    tests: runs.flatMap(({ tests }) => tests),
    faults: runs.flatMap(({ faults }) => faults).map((fault) => ({ ...fault, message: hide(fault.message) })),
  };
}

function refusal(fault: Omit<RunFault, 'kind'>): TestRun {
  return { tests: [], faults: [{ kind: 'bad-report', ...fault }] };
}

async function readReport(report: string, request: JunitRequest): Promise<TestRun> {
  const { workspaceRoot } = request;
  if ((statOf(workspaceRoot, report)?.size ?? 0) > LIMITS.reportBytes) {
    const message = `This report is larger than the limit of ${LIMITS.reportBytes / MEGABYTE} MB.`;
    return refusal({
      message,
      fix: 'Keep the output of the tests out of it, or let the runner write several reports.',
      file: report,
    });
  }
  let xml: string;
  try {
    xml = await readFile(resolve(workspaceRoot, report), 'utf8');
  } catch (error) {
    const message = `This report cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    return refusal({ message, fix: 'Check the file and its permissions.', file: report });
  }
  const { tests, faults } = parseJunit(xml);
  const place = memoize((file?: string) => file && placeFile(file, request));
  return {
    tests: tests.map(({ file, titles, status }) => ({ file: place(file), titles, status })),
    faults: faults.map((fault) => ({ ...fault, file: place(fault.file) ?? report })),
  };
}

/** A report names files from where the runner ran, or by their absolute paths, perhaps on another machine. */
function placeFile(written: string, { workspaceRoot, projectRoot }: JunitRequest): string {
  const path = written.replaceAll('\\', '/');
  const parts = path.split('/');
  const isAbsolute = /^(?:[a-z]+:)?\//i.test(path);
  const tails = isAbsolute ? parts.slice(1).map((_, at) => parts.slice(at + 1).join('/')) : [path];
  const places = tails.flatMap((tail) => [posix.join(projectRoot, tail), posix.join('.', tail)]);
  const inside = places.filter((place) => !place.startsWith('../'));
  return (
    inside.find((place) => statOf(workspaceRoot, place)?.isFile()) ??
    (isAbsolute
      ? posix.basename(path)
      : posix.join(path.startsWith(`${projectRoot}/`) ? '.' : projectRoot, path))
  );
}
