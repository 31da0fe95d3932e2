import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { makeProject } from './project.js';

const SLEEP = 'await new Promise((resolve) => setTimeout(resolve, 400));';

/** Runs a test that begins with this code, on the share of one core. Gives the worker of each time that it ran. */
async function workersOf(runner, code, { concurrency, files } = {}) {
  const temp = mkdtempSync(join(tmpdir(), 's'));
  const project = makeProject(runner, {
    // If the test opened it, every kill would get a control.
    'open.cjs': `process.env.OPENED = require('fs').openSync(process.env.LOG, 'a');`,
    'src/grade.js': `export function grade(n) { return n > 8 ? 'a' : 'b'; }`,
    'src/grade.test.js': `import { execFile } from 'node:child_process';
      import { grade } from './grade.js';
      import { constants, openSync, writeFileSync, writeSync } from 'node:fs';
      import { createServer, Socket } from 'node:net';
      it('AC-1 grades', async () => {
        writeSync(Number(process.env.OPENED), process.env.STRYKER_MUTATOR_WORKER ?? '');
        ${code}
        expect([9, 8].map(grade)).toEqual(['a', 'b']);
      });`,
    ...files,
  });
  try {
    const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, '.git'));
    project.facts.test.env.NODE_OPTIONS = '--require ./open.cjs';
    const traced = await project.trace();
    vi.stubEnv('TMPDIR', temp);
    for (let at = 0; at < availableParallelism(); at++)
      mkdirSync(join(temp, `nx-spec-check-${process.pid}-${at}`));
    expect((await project.check({ traced, concurrency })).verdicts).toEqual({ 'AC-1': 'killed' });
    return [...readFileSync(log, 'utf8')];
  } finally {
    vi.unstubAllEnvs();
    project.remove();
    rmSync(temp, { recursive: true });
  }
}

describe.for(['vitest', 'jest'])('under %s', (runner) => {
  it('one more worker takes mutants while tests sleep', async () => {
    expect(new Set(await workersOf(runner, SLEEP))).toEqual(new Set(['0', '1']));
  });
});

it('keeps to the concurrency that is set, and runs a test that sleeps once more for each later kill', async () => {
  const runs = await workersOf('vitest', SLEEP, { concurrency: 1 });
  // It kills all seven mutants, and any test repeats its first kill.
  expect(runs).toHaveLength((await workersOf('vitest', '', { concurrency: 1 })).length + 6);
  expect(new Set(runs)).toEqual(new Set(['0']));
});

it.for([
  [
    'waits for a process',
    `await new Promise((resolve) => execFile(process.execPath, ['-e', 'setTimeout(() => {}, 300)'], resolve));`,
  ],
  ['writes a file', `writeFileSync('out.txt', ''); ${SLEEP}`],
  ['opens a file to write', `openSync('out.txt', constants.O_WRONLY | constants.O_CREAT); ${SLEEP}`],
  ['writes to a path in a buffer', `writeFileSync(Buffer.from('out.txt'), ''); ${SLEEP}`],
  [
    'writes while it spies on every socket',
    `const spy = vi.spyOn(Socket.prototype, 'write').mockReturnValue(true);
    writeFileSync('out.txt', '');
    expect(spy).not.toHaveBeenCalled();
    spy.mockRestore();
    ${SLEEP}`,
  ],
  [
    'writes only under mutants, and then ends its process',
    `if (grade(9) !== 'a') { writeFileSync('out.txt', ''); process.kill(process.pid, 'SIGKILL'); }
    if (grade(8) !== 'b') { ${SLEEP.repeat(4)} }`,
  ],
  ['listens at a fixed address', `const server = createServer().listen('socket'); ${SLEEP} server.close();`],
  [
    'has a global set-up',
    SLEEP,
    {
      'vitest.config.mjs': `export default { test: { globals: true, globalSetup: './set-up.mjs' } };`,
      'set-up.mjs': `import { appendFileSync } from 'node:fs';
        export default () => appendFileSync(process.env.LOG, process.env.STRYKER_MUTATOR_WORKER ?? '');`,
    },
  ],
])('adds no worker where a test %s', async ([, code, files]) => {
  expect(new Set(await workersOf('vitest', code, { files }))).toEqual(new Set(['0']));
});
