import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../user-error.js';

/** Texts by file name, whole or in pieces. A file without one is removed, so that none is left from an earlier run. */
export type ReportFiles = Readonly<Record<string, Iterable<string> | undefined>>;

/** Replaces the given files, in their order. Others in the folder belong to the target that wrote them. */
export async function writeFolder(workspaceRoot: string, folder: string, files: ReportFiles): Promise<void> {
  const path = (name = '') => join(workspaceRoot, folder, name);
  try {
    await mkdir(path(), { recursive: true });
    // Until the last file is back, the folder shows that it is only half written.
    await Promise.all(
      Object.keys(files)
        .slice(1)
        .map((name) => rm(path(name), { force: true })),
    );
    for (const [name, text] of Object.entries(files)) {
      if (text === undefined) await rm(path(name), { force: true });
      else await replace(path(name), text);
    }
  } catch (error) {
    const message = `${folder} could not be written (${(error as NodeJS.ErrnoException).code}).`;
    throw new UserError('unwritable-report', message, 'Make the folder writable.');
  }
}

/** In one step, since another run on the same project may be reading the file. */
async function replace(file: string, text: Iterable<string>): Promise<void> {
  await writeFile(`${file}.${process.pid}`, text);
  await rename(`${file}.${process.pid}`, file);
}

/**
 * Nx caches whatever lies in an output folder, and a run that is killed must not leave the last pass in place.
 * A folder that cannot be emptied is reported when it is written.
 */
export async function clearFolder(workspaceRoot: string, folder: string): Promise<void> {
  await rm(join(workspaceRoot, folder), { recursive: true, force: true }).catch(() => {});
}
