import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '../user-error.js';

/** The nearest folder with an nx.json, at or above one of the given ones. */
export function findWorkspaceRoot(...starts: readonly (string | undefined)[]): string {
  for (const start of starts.filter((each) => each !== undefined)) {
    for (let folder = resolve(start); ; folder = dirname(folder)) {
      if (existsSync(join(folder, 'nx.json'))) return folder;
      if (folder === dirname(folder)) break;
    }
  }
  throw new UserError(
    'no-workspace',
    'There is no nx.json in this folder or above it.',
    'Run this command inside an Nx workspace.',
  );
}

/** Runs the workspace's own Nx. What it prints is shown, or else returned. */
export function runNx(
  workspaceRoot: string,
  args: readonly string[],
  { show = false } = {},
): { passed: boolean; output: string } {
  const { status, signal, stdout, stderr } = spawnSync(
    process.execPath,
    [nxScript(workspaceRoot), ...args, '--outputStyle=static'],
    {
      cwd: workspaceRoot,
      env: { ...process.env, NX_TUI: 'false', SPEC_CHECK_GITHUB: 'false' },
      stdio: ['ignore', show ? 'inherit' : 'pipe', show ? 'inherit' : 'pipe'],
      encoding: 'utf8',
      maxBuffer: Infinity,
      windowsHide: true,
    },
  );
  if (signal) throw new UserError('interrupted', `Nx was ended by ${signal}.`, 'Run the command again.');
  return { passed: status === 0, output: (stdout ?? '') + (stderr ?? '') };
}

function nxScript(workspaceRoot: string): string {
  try {
    const manifest = createRequire(join(workspaceRoot, 'nx.json')).resolve('nx/package.json');
    return join(
      dirname(manifest),
      (JSON.parse(readFileSync(manifest, 'utf8')) as { bin: { nx: string } }).bin.nx,
    );
  } catch {
    throw new UserError(
      'no-nx',
      'Nx is not installed in this workspace.',
      "Install the workspace's packages.",
    );
  }
}
