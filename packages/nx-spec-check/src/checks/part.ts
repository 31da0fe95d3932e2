import type { Matrix } from '../behavioral/matrix.js';
import type { Selection } from '../behavioral/selection.js';
import type { Manifest, TestRun } from '../trace/model.js';
import { digestInputs, workspaceFiles, type WorkspaceFiles } from '../workspace/git-inputs.js';
import type { ProjectFacts } from '../workspace/model.js';
import { readText } from '../workspace/read-text.js';
import { writeFolder } from './report-folder.js';

const PART_FILE = 'part.json';

/** What a target leaves among its outputs for the targets that follow it. */
export interface Part {
  readonly manifest: Manifest;
  /** From `spec-check`. */
  readonly run?: TestRun;
  /** From `behavioral-check` and its shards. */
  readonly matrix?: Matrix;
  readonly selection?: Selection;
  /** From a shard: a digest of the options that it was measured with. */
  readonly settings?: string;
}

interface StoredPart extends Part {
  readonly digest: string;
}

/**
 * Reads the files that a result will rest on, so that one saved during the mutation run makes it out of date.
 * It comes after the project's own tests, which may write files themselves.
 */
export function noteFiles(project: ProjectFacts, manifest: Manifest): WorkspaceFiles {
  const files = workspaceFiles(project.workspaceRoot);
  digestOf(project, { manifest }, files);
  return files;
}

export async function writePart(
  project: ProjectFacts,
  folder: string,
  part: Part,
  checked: WorkspaceFiles,
): Promise<void> {
  const text = JSON.stringify({ ...part, digest: digestOf(project, part, checked) });
  await writeFolder(project.workspaceRoot, folder, { [PART_FILE]: text });
}

/** Nothing for a part that is absent or damaged. */
export async function readPart(project: ProjectFacts, folder: string): Promise<StoredPart | undefined> {
  const text = await readText(project.workspaceRoot, `${folder}/${PART_FILE}`);
  try {
    return JSON.parse(text ?? '') as StoredPart;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export function isCurrent(project: ProjectFacts, part: StoredPart, files: WorkspaceFiles): boolean {
  return part.digest === digestOf(project, part, files);
}

function digestOf(project: ProjectFacts, { manifest }: Part, files: WorkspaceFiles): string {
  const specs = manifest.features.map(({ spec }) => spec);
  return digestInputs({ ...project, projectRoot: project.root, specs }, files);
}
