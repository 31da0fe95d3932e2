import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { makeProject } from './project.js';

const files = {
  'src/grade.js': `export function grade(n) { return n > 8 ? 'a' : n > 4 ? 'b' : 'c'; }`,
  'src/grade.test.js': `import { appendFileSync } from 'node:fs';
    import { grade } from './grade.js';
    it('AC-1 grades', async () => {
      appendFileSync(process.env.LOG, process.env.STRYKER_MUTATOR_WORKER + ':' + process.pid + '\\n');
      await new Promise((resolve) => setTimeout(resolve, 50));
      expect([9, 8, 5, 4].map(grade)).toEqual(['a', 'b', 'b', 'c']);
    });`,
};

it('shares the cores with other runs unless told otherwise, and numbers its workers', async ({
  onTestFinished,
}) => {
  const temp = mkdtempSync(join(tmpdir(), 's'));
  const project = makeProject('vitest', files);
  onTestFinished(() => (vi.unstubAllEnvs(), project.remove(), rmSync(temp, { recursive: true })));
  const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, '.git'));
  const traced = await project.trace();
  const workers = async (concurrency) => {
    writeFileSync(log, '');
    expect((await project.check({ traced, concurrency })).verdicts).toEqual({ 'AC-1': 'killed' });
    const seen = new Set(readFileSync(log, 'utf8').trim().split('\n'));
    return [...seen].map((line) => line.split(':')[0]).sort();
  };
  vi.stubEnv('TMPDIR', temp);
  const neighbours = (owner) => {
    for (let at = 0; at < availableParallelism(); at++) mkdirSync(join(temp, `nx-spec-check-${owner}-${at}`));
  };

  // No process has this number, so these runs are over.
  neighbours(2 ** 22 + 1);
  expect((await workers()).length).toBeGreaterThanOrEqual(Math.min(2, availableParallelism()));
  neighbours(process.pid);
  expect(await workers()).toEqual(['0']);
  expect(await workers(2)).toEqual(['0', '1']);
});

it.for([
  ['vitest', { 'vitest.config.mjs': 'export default { test: { globals: true, fileParallelism: false } };' }],
  [
    'vitest',
    {
      'vitest.config.mjs': `export default {
        test: { fileParallelism: false, projects: [{ test: { name: 'unit', globals: true } }] },
      };`,
    },
  ],
  [
    'jest',
    {
      'jest.config.js': `module.exports = { transform: {}, maxWorkers: 1, globalSetup: './set-up.cjs' };`,
      'set-up.cjs': `module.exports = () =>
        require('fs').appendFileSync(process.env.LOG, process.env.STRYKER_MUTATOR_WORKER + ':' + process.pid + '\\n');`,
    },
  ],
])(
  'has one worker under %s, where it is told to run one file at a time (%#)',
  async ([runner, config], { onTestFinished }) => {
    const project = makeProject(runner, { ...files, ...config });
    onTestFinished(project.remove);
    const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, '.git'));
    const temp = mkdtempSync(join(tmpdir(), 's'));
    onTestFinished(() => (vi.unstubAllEnvs(), rmSync(temp, { recursive: true })));
    const traced = await project.trace();
    writeFileSync(log, '');
    // With no other run in sight, this one could have every core.
    vi.stubEnv('TMPDIR', temp);
    await project.check({ traced, concurrency: undefined });
    expect(new Set(readFileSync(log, 'utf8').trim().split('\n')).size).toBe(1);
  },
);
