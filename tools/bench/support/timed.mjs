import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { ToolError } from '../../process.mjs';
import { ROOT } from './workspace.mjs';

export const HARDWARE = `${cpus().length} cores, ${cpus()[0].model}, Node ${process.version}`;

/** The resident megabytes of a process and of each that descends from it. */
function memoryBelow(top) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const below = ([pid, , rss]) => [rss / 1024, ...rows.filter(([, parent]) => parent === pid).flatMap(below)];
  return rows.filter(([pid]) => pid === top).flatMap(below);
}

/** Runs an installed bin. Gives its wall time, and the peak memory of all its processes and of the largest. */
export async function timed(bin, args, folder = '.') {
  const env = { ...process.env, NX_DAEMON: 'false', NX_TUI: 'false' };
  const start = performance.now();
  const child = spawn(join(ROOT, 'node_modules/.bin', bin), args, { cwd: join(ROOT, folder), env });
  const usage = { megabytes: 0, largest: 0, output: '' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (usage.output += chunk));
  const watch = setInterval(() => {
    const all = memoryBelow(child.pid);
    usage.megabytes = Math.max(usage.megabytes, Math.round(all.reduce((sum, each) => sum + each, 0)));
    usage.largest = Math.max(usage.largest, ...all.map(Math.round));
  }, 1000);
  const [status] = await once(child, 'close');
  clearInterval(watch);
  return { ...usage, status, seconds: (performance.now() - start) / 1000 };
}

/** The whole `nx run`, `spec-check` included, with nothing from Nx's cache. */
export async function timedCheck({ name, root }, ...options) {
  const folder = join(ROOT, 'reports/spec-check', root, 'behavioral-check');
  rmSync(folder, { recursive: true, force: true });
  const usage = await timed('nx', ['run', `${name}:behavioral-check`, '--skip-nx-cache', ...options]);
  const read = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8'));
  try {
    return { ...usage, report: read('report.json'), matrix: read('part.json').matrix };
  } catch {
    throw new ToolError(`behavioral-check could not run on ${name}:\n${usage.output}`);
  }
}

export async function timedStryker({ name, root }) {
  const usage = await timed('stryker', ['run'], root);
  if (usage.status !== 0) throw new ToolError(`Stryker could not run on ${name}:\n${usage.output}`);
  return usage;
}
