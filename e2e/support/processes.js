import { execFileSync } from 'node:child_process';

/** The live processes whose command line names this folder. For POSIX systems. */
export function processesIn(folder) {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=', '-o', 'args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(`${folder}/`))
    .map((line) => ({ pid: Number.parseInt(line), command: line.replace(/^\s*\d+\s+/, '') }));
}
