import { reportFolder, WORKSPACE_PROJECT, type Target } from '../report/folders.js';
import type { Finding, Report } from '../report/model.js';
import type { Specs } from '../spec/model.js';
import { memoize } from '../trace/memoize.js';
import { traceMerged } from '../trace/merge-manifests.js';
import type { TestRun } from '../trace/model.js';
import type { Traced } from '../trace/trace.js';
import { UserError } from '../user-error.js';
import { workspaceFiles } from '../workspace/git-inputs.js';
import { amend } from './conclude.js';
import { isCurrent, readPart, type Part } from './part.js';
import { OUTDATED_PART } from './publish-stamp.js';
import { readSpecs } from './read-specs.js';
import { runOwnTests } from './spec-check-start.js';
import type { Member, Task } from './task.js';
import { traceRun } from './trace-run.js';

export interface AllSpecs {
  readonly specs: Specs;
  /** The root-level specs, which are judged on the workspace project. */
  readonly shared: Specs;
}

export function readOwnSpecs({ project, sources }: Member): Promise<Specs> {
  const { workspaceRoot, root, projectRoots } = project;
  const excludeRoots = projectRoots.filter((other) => other !== root);
  const found = sources.specs ? undefined : sources.found;
  return readSpecs({ workspaceRoot, projectRoot: root, excludeRoots, ...sources, found });
}

function readRootSpecs({ project: { workspaceRoot }, rootSources }: Task): Promise<Specs> {
  return readSpecs({ workspaceRoot, projectRoot: '.', ...rootSources });
}

export async function readAllSpecs(task: Task): Promise<AllSpecs> {
  const [specs, shared] = [await readOwnSpecs(task), await readRootSpecs(task)];
  // `--specs` may name a root-level spec, and each citation of it would then have two candidates.
  const own = new Set(specs.features.map(({ spec }) => spec));
  return { specs, shared: { ...shared, features: shared.features.filter(({ spec }) => !own.has(spec)) } };
}

/** From the JUnit reports if there are any, and else from a run of the tests. */
export async function testOutcomes(
  task: Task,
  { specs, shared }: AllSpecs,
  running?: Promise<TestRun>,
): Promise<TestRun> {
  const { project, options } = task;
  const { workspaceRoot, root: projectRoot } = project;
  if (options.junit) {
    const { readJunit } = await import('./read-junit.js');
    return readJunit({ workspaceRoot, projectRoot, patterns: options.junit });
  }
  // Without a runner of its own, a project answers only for its own finished specs.
  const atStake = project.test
    ? [...specs.features, ...shared.features]
    : specs.features.filter(({ draft }) => !draft);
  if (atStake.length === 0) return { tests: [], faults: [] };
  return running ?? runOwnTests(task);
}

export async function traceProject({ project }: Task, specs: AllSpecs, run: TestRun): Promise<Traced> {
  return traceRun({ workspaceRoot: project.workspaceRoot, ...specs, run });
}

/** The root-level specs against the tests of all projects, from the parts that their `target` left. */
export async function traceWorkspace(task: Task, target: Target): Promise<Traced & { parts: Part[] }> {
  const shared = await readRootSpecs(task);
  const members = shared.features.length > 0 ? await task.members() : [];
  const parts: Part[] = [];
  const filesOf = memoize(workspaceFiles);
  let notices: Finding[] = [];
  for (const { project } of members) {
    const part = await readPart(project, reportFolder(project.root, target));
    const current = part !== undefined && isCurrent(project, part, filesOf(project.workspaceRoot));
    if (!part || !(current || task.follows(project.name, target))) {
      throw new UserError(
        'missing-part',
        `${project.name} has no current result of ${target} to merge.`,
        `Run "nx run ${project.name}:${target}" first, or let Nx run this task's dependencies.`,
      );
    }
    parts.push(part);
    if (!current) notices = [OUTDATED_PART];
  }
  const traced = traceMerged({ shared, manifests: parts.map(({ manifest }) => manifest) });
  return { ...traced, report: amend(traced.report, { notices }), parts };
}

/** With `since`, adds what the guard finds in the change. */
export async function guarded({ project, options }: Task, { report, manifest }: Traced): Promise<Report> {
  const { since, accept } = options;
  if (since === undefined) return report;
  const { guardSince } = await import('./since.js');
  const wholeWorkspace = project.name === WORKSPACE_PROJECT;
  const subject = wholeWorkspace ? { ...project, root: '.' } : project;
  return amend(report, await guardSince({ project: subject, since, manifest, accept, wholeWorkspace }));
}
