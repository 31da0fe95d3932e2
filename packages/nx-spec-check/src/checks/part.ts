import type { Matrix } from '../behavioral/matrix.js';
import type { Selection } from '../behavioral/selection.js';
import type { Manifest, TestRun } from '../trace/model.js';
import { digestInputs } from '../workspace/git-inputs.js';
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

export async function writePart(project: ProjectFacts, folder: string, part: Part): Promise<void> {
  const text = JSON.stringify({ ...part, digest: digestOf(project, part) });
  await writeFolder(project.workspaceRoot, folder, { [PART_FILE]: text });
}

/** Nothing for a part that is absent or damaged, or, unless Nx `vouches` for it, left over from other files. */
export async function readPart(
  project: ProjectFacts,
  folder: string,
  vouches: boolean,
): Promise<Part | undefined> {
  const text = await readText(project.workspaceRoot, `${folder}/${PART_FILE}`);
  try {
    const part = JSON.parse(text ?? '') as Part & { digest: string };
    return vouches || part.digest === digestOf(project, part) ? part : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function digestOf(project: ProjectFacts, { manifest }: Part): string {
  return digestInputs({
    ...project,
    projectRoot: project.root,
    specs: manifest.features.map(({ spec }) => spec),
  });
}
