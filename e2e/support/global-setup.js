import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installTarball, scratch } from './install.js';

/** Installs the plugin and makes the folder for this run's workspaces, which `E2E_KEEP=1` leaves on disk. */
export default async function setUp() {
  await installTarball();
  const folder = mkdtempSync(join(scratch, 'run-'));
  process.env.E2E_FOLDER = folder;
  return () => {
    if (process.env.E2E_KEEP) console.log(`The workspaces are in ${folder}`);
    else rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
}
