import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, ToolError } from './process.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

/** The browser for the HTML report and Vitest's browser mode: `CHROME_BIN`, or one on PATH. */
export function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    NAMES.map((name) => join(folder, name)),
  );
  return process.env.CHROME_BIN ?? onPath.find((path) => existsSync(path));
}

export function installChromium() {
  if (findChromium()) return;
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    throw new ToolError('The tests need Chromium or Chrome. Put one on PATH, or its path in CHROME_BIN.');
  }
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', 'chromium'], { env });
}
