import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The text of a file in the workspace, or nothing when there is no such file. */
export async function readText(workspaceRoot: string, path: string): Promise<string | undefined> {
  try {
    return new TextDecoder().decode(await readFile(join(workspaceRoot, path)));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? ''))
      return undefined;
    throw error;
  }
}
