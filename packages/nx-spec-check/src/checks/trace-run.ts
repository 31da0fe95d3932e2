import type { Specs } from '../spec/model.js';
import type { Bound } from '../trace/bind-comments.js';
import { mayHoldClaims } from '../trace/comment-claims.js';
import type { TestOutcome, TestRun } from '../trace/model.js';
import { trace, type Traced } from '../trace/trace.js';
import { readText } from '../workspace/read-text.js';
import { underPatternClock } from './pattern-clock.js';

export interface TraceRequest {
  readonly workspaceRoot: string;
  readonly specs: Specs;
  /** The root-level specs. Their criteria may be cited here, but are judged in the merge. */
  readonly shared?: Specs;
  readonly run: TestRun;
}

/** Holds a run against the specs. It reads the test files for the comments that cite criteria. */
export async function traceRun({ workspaceRoot, specs, shared, run }: TraceRequest): Promise<Traced> {
  const files: Bound[] = [];
  for (const [file, tests] of Map.groupBy(run.tests, (test) => test.file))
    files.push(await withComments(workspaceRoot, tests, file));
  const tests = files.flatMap((file) => file.tests);
  const notices = [...(specs.notices ?? []), ...files.flatMap((file) => file.notices)];
  const idPattern = [...specs.features, ...(shared?.features ?? [])].find(
    (each) => each.idPattern,
  )?.idPattern;
  return underPatternClock(idPattern, run.tests.length, () =>
    trace({ ...specs, notices }, { ...run, tests }, shared),
  );
}

async function withComments(workspaceRoot: string, tests: TestOutcome[], file = ''): Promise<Bound> {
  const source = /\.[cm]?[jt]sx?$/.test(file) ? await readText(workspaceRoot, file) : undefined;
  if (source === undefined || !mayHoldClaims(source)) return { tests, notices: [] };
  // Most projects cite in titles alone, and need not load a JavaScript parser.
  const { bindComments } = await import('../trace/bind-comments.js');
  return bindComments(source, file, tests);
}
