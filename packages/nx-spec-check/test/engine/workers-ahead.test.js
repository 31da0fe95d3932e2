import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { installedVersion } from '../../dist/runners/installed.js';
import { makeProject } from './project.js';

/** Vitest runs the largest file first. Each notes how many had ended before it, and when its process began. */
const testFile = (size) => `import { appendFileSync, existsSync, readFileSync } from 'node:fs';
  it('AC-1', async () => {
    const { LOG, VITEST_POOL_ID } = process.env;
    const earlier = existsSync(LOG) ? readFileSync(LOG, 'utf8').trim().split('\\n').map(JSON.parse) : [];
    await new Promise((resolve) => setTimeout(resolve, 200));
    const note = { size: ${size}, pool: VITEST_POOL_ID, born: performance.timeOrigin, ended: Date.now() };
    appendFileSync(LOG, JSON.stringify({ ...note, before: earlier.length }) + '\\n');
  });
  // ${'.'.repeat(size)}`;

async function run(config, more = {}) {
  const project = makeProject('vitest', {
    'vitest.config.mjs': `export default { test: { globals: true, fileParallelism: false, ${config} } };`,
    ...Object.fromEntries([1, 2, 3].map((size) => [`src/${size}.test.js`, testFile(size)])),
    ...more,
  });
  onTestFinished(project.remove);
  const log = (project.facts.test.env.LOG = join(project.facts.workspaceRoot, 'log'));
  const { run: outcomes } = await project.trace();
  const notes = readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse);
  expect(notes).toMatchObject([3, 2, 1].map((size, before) => ({ size, before, pool: '1' })));
  const [major] = installedVersion(project.facts.workspaceRoot, 'vitest').split('.');
  const able = major === '5' && availableParallelism() > 1;
  return { faults: outcomes.faults, able, ahead: notes[1].born < notes[0].ended };
}

describe('under vitest, spec-check', () => {
  it('starts the next worker early, and still runs the files one by one and in order', async () => {
    const { faults, able, ahead } = await run('');
    expect({ faults, ahead }).toEqual({ faults: [], ahead: able });
  });

  it.for([
    ['a number of workers', 'maxWorkers: 1'],
    ['an environment', `environment: './own.mjs'`],
  ])('starts none early where the user has chosen %s', async ([, config]) => {
    const own = `export default { name: 'own', viteEnvironment: 'ssr', transformMode: 'ssr', setup: () => ({ teardown() {} }) };`;
    expect(await run(config, { 'own.mjs': own })).toMatchObject({ faults: [], ahead: false });
  });

  it('goes on after a worker that never gets as far as its file', async () => {
    const broken = `// ${'@vitest'}-environment edge-runtime\nit('is lost', () => {});\n// ${'.'.repeat(2000)}`;
    const { faults } = await run('', { 'src/0.test.js': broken });
    expect(faults).not.toEqual([]);
  });
});
