import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { makeProject } from './project.js';

const test = (imports, check) => `${imports}\nit('AC-1', async () => { ${check}; });`;
const FS = `import fs from 'node:fs';`;
const six = (name) => `export const ${name} = 6;`;

const FILES = {
  '../.gitignore': 'dist\nnode_modules\n',
  'package.json': '{ "name": "own-name", "type": "module", "exports": "./dist/index.js" }',
  'stryker.config.json': '{ "mutate": ["src/twice.js"] }',
  'vitest.config.mjs': `import { rate } from './src/rate.js';
    export default { test: { globals: true, env: { RATE: String(rate) } } };`,
  'src/twice.js': 'export const twice = (n) => n + n;',
  'src/rate.js': six('rate'),
  'src/forgotten.js': six('forgotten'),
  'src/index.js': six('built'),
  'dist/index.js': six('built'),
  '../dist/tool.cjs': 'console.log(6);',
  '../dist/other.cjs': 'console.log(6);',
  '../dist/assets/logo.svg': '',
  // It passes whatever these hold, so a change to one of them seems to concern no other test.
  'src/bystander.test.js': test(
    `import '../dist/index.js'; import './forgotten.js'; import './rate.js'; import { twice } from './twice.js';`,
    'expect(twice(1)).toBe(2)',
  ),
  'src/config.test.js': test('', `expect(process.env.RATE).toBe('6')`),
  'src/reset.test.js': test(
    `import { forgotten } from './forgotten.js'; afterEach(() => void vi.resetModules());`,
    'expect(forgotten).toBe(6)',
  ),
  'src/build.test.js': test(`import { built } from 'own-name';`, 'expect(built).toBe(6)'),
  'src/listing.test.js': test(FS, `expect(fs.readdirSync('../dist/assets')).toHaveLength(1)`),
  'src/absence.test.js': test(FS, `expect(fs.existsSync('../dist/leak.txt')).toBe(false)`),
  'src/process.test.js': test(
    `import { execFileSync } from 'node:child_process';`,
    `expect(Number(execFileSync(process.execPath, ['../dist/tool.cjs']))).toBe(6)`,
  ),
  'src/promised.test.js': test(
    `import { execFile } from 'node:child_process'; import { promisify } from 'node:util';`,
    `expect(Number((await promisify(execFile)(process.execPath, ['../dist/other.cjs'])).stdout)).toBe(6)`,
  ),
  'src/service.test.js': test('', 'expect(await (await fetch(process.env.SERVICE)).json()).toBe(6)'),
  'src/untouched.test.js': test(
    `${FS} import { createServer } from 'node:http';`,
    `fs.appendFileSync(process.env.RUNS, '.');
    const own = createServer((_, response) => response.setHeader('connection', 'close').end('6'));
    await new Promise((resolve) => own.listen(0, '127.0.0.1', resolve));
    expect(await (await fetch('http://127.0.0.1:' + own.address().port)).json()).toBe(6);
    await new Promise((resolve) => own.close(resolve))`,
  ),
};

const failedFiles = ({ run }) => run.tests.flatMap(({ file, status }) => (status === 'failed' ? file : []));

describe('an incremental spec-check runs a test again', () => {
  let answer = '6';
  const service = createServer((_, response) => response.end(answer));
  let project, runs;

  beforeAll(async () => {
    await once(service.listen(0, '127.0.0.1'), 'listening');
    project = makeProject('vitest', FILES);
    const { workspaceRoot, test: target } = project.facts;
    execFileSync('git', ['init', '--quiet'], { cwd: workspaceRoot });
    runs = join(workspaceRoot, '.git/runs');
    Object.assign(target.env, { RUNS: runs, SERVICE: `http://127.0.0.1:${service.address().port}` });
    const traced = await project.trace({ incremental: true });
    expect((await project.check({ traced, incremental: true })).report.outcome).toBe('passed');
  });

  afterAll(() => (service.close(), service.closeAllConnections(), project.remove()));

  it.for([
    ['whose module Vitest was told to forget', 'reset', 'src/forgotten.js'],
    ['whose config imports the changed file', 'config', 'src/rate.js'],
    ['that imports the build of its own package', 'build', 'dist/index.js'],
    ['that starts a process', 'process', '../dist/tool.cjs'],
    ['that starts one through `promisify`', 'promised', '../dist/other.cjs'],
    ['that lists a folder outside the mirror', 'listing', '../dist/assets/new.svg'],
    ['that asks for a file outside the mirror', 'absence', '../dist/leak.txt'],
  ])('%s', async ([, name, path], { onTestFinished }) => {
    const text = FILES[path];
    onTestFinished(() =>
      text ? project.write(path, text) : rmSync(join(project.facts.workspaceRoot, 'lib', path)),
    );
    project.write(path, text?.replace('6', '7') ?? '');
    writeFileSync(runs, '');
    expect(failedFiles(await project.trace({ incremental: true }))).toEqual([`lib/src/${name}.test.js`]);
    expect(readFileSync(runs, 'utf8')).toBe(name === 'config' ? '.' : '');
  });

  it('that calls a service', async () => {
    answer = '7';
    expect(failedFiles(await project.trace({ incremental: true }))).toEqual(['lib/src/service.test.js']);
  });
});

it('keeps no outcome from before an edit that came between the two checks', async ({ onTestFinished }) => {
  const first = test(`import { twice } from './twice.js';`, 'expect(twice(1)).toBe(2)');
  const project = makeProject('vitest', { 'src/twice.js': FILES['src/twice.js'], 'src/late.test.js': first });
  onTestFinished(project.remove);
  const traced = await project.trace({ incremental: true });
  project.write('src/late.test.js', `${first}\nit('AC-1 too', () => { expect(twice(0)).toBe(1); });`);
  await project.check({ traced, incremental: true, concurrency: 1 });
  expect(failedFiles(await project.trace({ incremental: true }))).toEqual(['lib/src/late.test.js']);
});

it.for([
  ['saved', (project) => project.write('../dist/now/six.txt', '7')],
  ['deleted', ({ facts }) => rmSync(join(facts.workspaceRoot, 'dist/now/six.txt'))],
  [
    'swapped with its folder',
    ({ facts }) => {
      const [now, next] = ['now', 'next'].map((name) => join(facts.workspaceRoot, 'dist', name));
      rmSync(now, { recursive: true });
      renameSync(next, now);
    },
  ],
])(
  'keeps no outcome that rests on a file %s during the mutation run',
  async ([, edit], { onTestFinished }) => {
    const project = makeProject('vitest', {
      '../.gitignore': FILES['../.gitignore'],
      '../dist/now/six.txt': '6',
      '../dist/next/six.txt': '7',
      'src/twice.js': FILES['src/twice.js'],
      'src/read.test.js': test(
        `${FS} import { twice } from './twice.js';`,
        `expect(twice(3)).toBe(Number(fs.readFileSync('../dist/now/six.txt', 'utf8')))`,
      ),
    });
    onTestFinished(project.remove);
    execFileSync('git', ['init', '--quiet'], { cwd: project.facts.workspaceRoot });
    const traced = await project.trace({ incremental: true });
    const onProgress = (done, total) => done === total && edit(project);
    const { verdicts } = await project.check({ traced, incremental: true, concurrency: 1, onProgress });
    expect(verdicts).toEqual({ 'AC-1': 'killed' });
    expect(failedFiles(await project.trace({ incremental: true }))).toEqual(['lib/src/read.test.js']);
  },
);

it('a scratch file, or one that is rewritten as it was, makes no other test run again', async ({
  onTestFinished,
}) => {
  const project = makeProject('vitest', {
    '../.gitignore': 'node_modules\nreports\ntmp\n',
    '../tmp/.keep': '',
    'notes.txt': 'kept',
    '.env.example': '',
    'src/twice.js': FILES['src/twice.js'],
    'src/half.js': 'export const half = (n) => n / 2;',
    'src/twice.test.js': test(`import { twice } from './twice.js';`, 'expect(twice(3)).toBe(6)'),
    'src/scratch.test.js': test(
      `${FS} import { half } from './half.js';`,
      `const file = '../tmp/' + crypto.randomUUID(); fs.writeFileSync(file, '6');
      const text = fs.readFileSync(file, 'utf8'); fs.rmSync(file); expect(half(text)).toBe(3)`,
    ),
  });
  onTestFinished(project.remove);
  execFileSync('git', ['init', '--quiet'], { cwd: project.facts.workspaceRoot });
  const traced = await project.trace();
  const totals = [];
  for (const round of [0, 1, 2]) {
    const onProgress = (_, total) => {
      totals[round] = total;
      project.write('notes.tmp', 'kept');
      renameSync(...['tmp', 'txt'].map((end) => join(project.facts.workspaceRoot, `lib/notes.${end}`)));
    };
    await project.check({ traced, incremental: true, concurrency: 1, onProgress });
  }
  expect(totals).toEqual([4, 2, 2]);
});

it('keeps nothing of a test that was saved on its way into a mirror, and then put back', async ({
  onTestFinished,
}) => {
  const twice = `import { twice } from './twice.js';`;
  const both = (check) =>
    test(`${twice} import { half } from './half.js';`, `expect(half(twice(3))).${check}`);
  const project = makeProject('vitest', {
    'src/twice.js': FILES['src/twice.js'],
    'src/half.js': 'export const half = (n) => n / 2;',
    'src/twice.test.js': test(twice, 'expect(twice(3)).toBeDefined()'),
  });
  onTestFinished(project.remove);
  const check = async (onProgress) =>
    (await project.check({ incremental: true, onProgress })).verdicts['AC-1'];
  await check();
  // The new import takes a second mirror.
  project.write('src/twice.test.js', both('toBeDefined()'));
  expect(await check(() => project.write('src/twice.test.js', both('toBe(3)')))).toBe('killed');
  project.write('src/twice.test.js', both('toBeDefined()'));
  expect(await check()).toBe('survived');
});

it('keeps no outcome that rests on a spec saved during the mutation run', async ({ onTestFinished }) => {
  const spec = (result) => `# Lib\n\n- AC-1: Twice three is ${result}`;
  const check = `expect(twice(3)).toBe(Number(fs.readFileSync('SPEC.md', 'utf8').at(-1)))`;
  const files = {
    'src/twice.js': FILES['src/twice.js'],
    'src/read.test.js': test(`${FS} import { twice } from './twice.js';`, check),
  };
  const project = makeProject('vitest', files, { spec: spec(6) });
  onTestFinished(project.remove);
  const traced = await project.trace({ incremental: true });
  await project.check({ traced, incremental: true, onProgress: () => project.write('SPEC.md', spec(7)) });
  expect(failedFiles(await project.trace({ incremental: true }))).toEqual(['lib/src/read.test.js']);
});
