import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { createWorkspace, nxWorkspace, succeed } from './support/index.js';
import { processesIn } from './support/processes.js';
import { expectSample } from './support/samples.js';

const SECRET = 'made-up-0c1f9e7a5b';
const CHECK = ['run', 'greet:behavioral-check'];
const PAGE = 'docs/troubleshooting.md';

// AC-2's test is weak, so a fault that counted as a kill, or left a pass in the cache, would turn the check green.
// FAULT is no input of the task: a faulty run and the run after it have the same hash.
const FILES = {
  'SPEC.md': '# Greet\n\n- AC-1: A number is doubled.\n- AC-2: A greeting names the guest.\n',
  'stryker.config.mjs': "export default { dryRunTimeoutMinutes: process.env.FAULT === 'spins' ? 0.1 : 5 };\n",
  'src/index.ts': `export const double = (n: number) => n * 2;
export const greet = (name: string) => \`Hello, \${name}\`;
`,
  'src/greet.spec.ts': `import { appendFileSync, statSync } from 'node:fs';
import { double, greet } from './index.js';

const { FAULT, GUEST, NOTES } = process.env;
const inMirror = process.env.NX_TASK_TARGET_TARGET === 'behavioral-check';

it('AC-1: doubles', () => expect(double(3)).toBe(6));

it('AC-2: greets', { timeout: FAULT === 'waits' ? 200 : 60_000 }, async () => {
  const greeting = greet(GUEST);
  const mutated = !greeting?.startsWith('Hello');
  if (FAULT === (mutated ? 'pauses' : 'pauses early')) {
    appendFileSync(NOTES, 'paused');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
  }
  if (FAULT === 'waits') await new Promise(() => {});
  if (FAULT === (inMirror ? 'spins' : 'spins early')) for (;;);
  if (FAULT === 'grows' && inMirror) for (const all = []; ; ) all.push(new Array(1e6).fill(0.5));
  if (FAULT === 'flakes' && inMirror) {
    appendFileSync(NOTES, '.');
    expect(statSync(NOTES).size % 2).toBe(1);
  }
  expect(greeting).toBeDefined();
});
`,
};

let workspace, home, temp, notes, weak;

beforeAll(async () => {
  workspace = await createWorkspace(nxWorkspace({ projects: { greet: { files: FILES } } }));
  await succeed(workspace.nx(['generate', 'nx-spec-check:init', '--no-interactive']));
  workspace.write({ '.gitignore': `${workspace.read('.gitignore')}.env\n`, '.env': `GUEST=${SECRET}\n` });
  workspace.commit('Add the plugin');
  home = dirname(workspace.root);
  [temp, notes] = [join(home, 'temp'), '../notes'];
  workspace.write({ '../temp/.keep': '' });
  Object.assign(workspace.env, { TMPDIR: temp, NOTES: workspace.path(notes) });
  await workspace.nx(CHECK);
  weak = report();
});

beforeEach(() => workspace.remove(notes));

const report = (target = 'behavioral-check') => workspace.report('libs/greet', target);
const verdicts = () => report().features[0].criteria.map(({ verdict }) => verdict);

async function startAndPause(fault, args = CHECK) {
  const run = workspace.start('nx', args, { env: { FAULT: fault }, detached: true });
  await vi.waitUntil(() => workspace.exists(notes), { timeout: 120_000, interval: 20 });
  return run;
}

/** What must hold after every fault. */
async function expectRecovery() {
  await expect.poll(() => processesIn(home), { timeout: 20_000 }).toEqual([]);
  expect(readdirSync(temp).filter((name) => name.startsWith('nx-spec-check'))).toEqual([]);
  expect(workspace.git('status', '--porcelain')).toBe('');
  workspace.remove('reports/spec-check/libs/greet/behavioral-check');
  const { status, output } = await workspace.nx(CHECK);
  expect(status, output).toBe(1);
  expect(report()).toEqual(weak);
}

it('tells of weak tests as findings, and keeps the values of .env out of every report', () => {
  expect(weak.outcome).toBe('failed');
  expect(verdicts()).toEqual(['killed', 'survived']);
  expect(weak.features[0].criteria[1].survivors[0].witness.before).toBe('"Hello, $GUEST"');
  const files = globSync(['reports', '../temp', '../nx-cache'], { cwd: workspace.root, dot: true });
  expect(files.filter((file) => readFileSync(workspace.path(file), 'latin1').includes(SECRET))).toEqual([]);
});

describe.skipIf(process.platform === 'win32')(
  'after a fault, nothing is left and the next run is right',
  () => {
    it.for([
      ['SIGINT', 'pauses', CHECK],
      ['SIGKILL', 'pauses', CHECK],
      ['SIGKILL', 'pauses early', ['run', 'greet:spec-check', '--skip-nx-cache']],
    ])('%s while a test %s', async ([signal, fault, args]) => {
      const { pid, done } = await startAndPause(fault, args);
      process.kill(-pid, signal);
      expect((await done).status).not.toBe(0);
      await expectRecovery();
    });

    it('the system ends Stryker, as it does when memory runs out', async () => {
      const { done } = await startAndPause('pauses');
      const stryker = processesIn(home).find(({ command }) => command.endsWith('stryker/child.js'));
      process.kill(stryker.pid, 'SIGKILL');
      const { status, output } = await done;
      expect([status, report().outcome], output).toEqual([1, 'error']);
      expectSample(PAGE, 'killed', output);
      await expectRecovery();
    });

    it.for([
      [
        'exhausts the heap',
        { FAULT: 'grows', NODE_OPTIONS: '--max-old-space-size=256' },
        'Its process ended',
      ],
      ['is flaky', { FAULT: 'flakes' }, 'failed with no mutant active'],
    ])('in the mutation run, a test %s', async ([, env, cause]) => {
      const { status, output } = await workspace.nx(CHECK, { env });
      expect([status, verdicts()], output).toEqual([1, ['killed', 'inconclusive']]);
      expect(report().findings).toMatchObject([
        { code: 'inconclusive', message: expect.stringContaining(cause) },
      ]);
      await expectRecovery();
    });

    it('in the mutation run, a test never ends', async () => {
      const { status, output } = await workspace.nx(CHECK, { env: { FAULT: 'spins' } });
      expect(status, output).toBe(1);
      expect(report()).toMatchObject({ outcome: 'error', findings: [{ code: 'stryker-failed' }] });
      await expectRecovery();
    });

    it('a test never ends', async () => {
      const args = ['run', 'greet:spec-check', '--testTimeout=2'];
      const { status, output } = await workspace.nx(args, { env: { FAULT: 'spins early' } });
      expect([status, report('spec-check').outcome], output).toEqual([1, 'error']);
      expectSample(PAGE, 'hung', output);
      await expectRecovery();
    });

    it('a test waits for ever', async () => {
      const { status, output } = await workspace.nx([...CHECK, '--skip-nx-cache'], {
        env: { FAULT: 'waits' },
      });
      expect(status, output).toBe(1);
      expect(report('spec-check').findings).toMatchObject([{ criterion: 'AC-2' }]);
      expect(report('spec-check').features[0].criteria[1].status).toBe('failing');
      await expectRecovery();
    });

    it('two runs start at once', async () => {
      // With one data directory, Nx might let the second run wait for the first.
      const apart = {
        NX_WORKSPACE_DATA_DIRECTORY: join(home, 'data-2'),
        NX_CACHE_DIRECTORY: join(home, 'cache-2'),
      };
      const runs = await Promise.all(
        [{}, apart].map((env) => workspace.nx([...CHECK, '--skip-nx-cache'], { env })),
      );
      for (const { output } of runs) expect(output).toContain('1 of 2 criteria proven');
      expect(report()).toEqual(weak);
      await expectRecovery();
    });

    it('the report folder cannot be written', async () => {
      // A file in the way stops root too, which permissions do not.
      const [folder, args] = ['reports/spec-check/libs', ['run', 'greet:spec-check', '--testTimeout=600']];
      workspace.remove(folder);
      workspace.write({ [folder]: '' });
      const { status, output } = await workspace.nx(args);
      workspace.remove(folder);
      expect(status, output).toBe(1);
      expectSample(PAGE, 'unwritable', output);
      await expectRecovery();
      expect((await succeed(workspace.nx(args))).output).not.toMatch(/spec-check .*cache/);
    });
  },
);
