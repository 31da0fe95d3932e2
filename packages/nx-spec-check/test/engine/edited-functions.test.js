import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { makeProject } from './project.js';

/** No test calls `spare`, but two mutants in a row do. They survive as long as it gives 1. */
const pick = (spare, call = 'spare()') =>
  `${spare}\nexport function pick(n) { if (!n) return ${call}; return 1; }`;
const SPARE = 'function spare() { return VALUE; }';

// An edit turns VALUE from 1 to 2, and the unmutated test does not notice unless it says so.
const CASES = {
  'only a mutant calls': { source: pick(SPARE) },
  'is called in a later turn': {
    source: pick(SPARE, 'Promise.resolve().then(spare)'),
    check: 'expect(await pick(5)).toBe(1)',
  },
  'has no mutant at its entry': { source: pick('const spare = () => VALUE;') },
  'Stryker is told to leave alone': {
    source: pick(`// Stryker disable all\n${SPARE}\n// Stryker restore all`),
  },
  "a mutant of its statement's start makes a copy of": {
    source: `const all = [5, 0].filter(Boolean).map((n) => { return n ? 0 : VALUE; });
      export const pick = () => Math.max(1, ...all);`,
  },
  'gives the value that a witness starts from': {
    source: `${SPARE}\nexport function pick(n) { return n > 0 ? spare() : 9; }`,
    check: 'expect(pick(5)).toBeGreaterThan(0)',
  },
  'a package remembers the result of': {
    // Here the kills come first, since a survivor is always run again with its packages loaded anew.
    source: pick(`import { once } from 'memo';\n${SPARE}`, '3 - once(spare)'),
  },
  'runs in a context of its own': {
    source: pick(`import { inContext } from './test-helpers.js';`, 'inContext()'),
    more: { 'src/script.cjs': SPARE },
  },
  'leaves its result on the disk': {
    source: pick(`import { onDisk } from './test-helpers.js';\n${SPARE}`, 'onDisk(spare)'),
  },
};

const HELPERS = {
  // It is too slow to be loaded anew for each job.
  'node_modules/memo/index.js': `for (const end = Date.now() + 200; Date.now() < end; );
    let kept; exports.once = (work) => (kept ??= work());`,
  'node_modules/memo/package.json': '{ "name": "memo" }',
  'src/test-helpers.js': `import { readFileSync, writeFileSync } from 'node:fs';
    import { runInNewContext } from 'node:vm';
    export const inContext = () => runInNewContext(readFileSync('src/script.cjs') + ';spare()');
    export function onDisk(work) {
      try { return Number(readFileSync(process.env.TMPDIR + '/kept')); } catch {}
      writeFileSync(process.env.TMPDIR + '/kept', String(work()));
      return work();
    }`,
};

const testOf = (id, file, check = 'expect(pick(5)).toBe(1)') =>
  `import { pick } from './${file}';\nit('${id}', async () => { ${check}; });`;
const cellsIn = ({ mutants }, file) =>
  mutants.filter((mutant) => mutant.file === `lib/src/${file}`).map(({ id, cells }) => ({ id, cells }));
const kindsIn = (matrix, file) => cellsIn(matrix, file).map(({ cells }) => cells.map(({ kind }) => kind));

function setUp(runner, files, onFinished) {
  const project = makeProject(runner, files);
  onFinished(project.remove);
  const measure = async (incremental = true) => (await project.check({ incremental, concurrency: 1 })).matrix;
  return { project, measure };
}

/** The edit has to change what becomes of the mutants of `pick`, and as it does in a cold run. */
async function expectToFollow(measure, edit) {
  const before = await measure();
  edit();
  const after = await measure();
  expect(cellsIn(after, 'pick.js')).toEqual(cellsIn(await measure(false), 'pick.js'));
  expect(kindsIn(after, 'pick.js')).not.toEqual(kindsIn(before, 'pick.js'));
}

describe.for(['vitest', 'jest'])('under %s, incremental', (runner) => {
  describe('equals a cold run after an edit to a function that', () => {
    const cases = Object.values(CASES);
    const sources = (value) =>
      cases
        .flatMap(({ source, more }, at) => Object.entries({ [`src/c${at}.js`]: source, ...more }))
        .map(([path, text]) => [path, text.replace('VALUE', value)]);
    const tests = cases.map(({ check }, at) => [
      `src/c${at}.test.js`,
      testOf(`AC-${at + 1}`, `c${at}.js`, check),
    ]);
    let [before, after, cold, remove] = [];
    afterAll(() => remove?.());
    beforeAll(async () => {
      const files = { ...HELPERS, ...Object.fromEntries([...sources(1), ...tests]) };
      const { project, measure } = setUp(runner, files, (cleanUp) => (remove = cleanUp));
      before = await measure();
      for (const [path, text] of sources(2)) project.write(path, text);
      [after, cold] = [await measure(), await measure(false)];
    });

    it.for(Object.keys(CASES).map((name, at) => [name, `c${at}.js`]))('%s', ([, file]) => {
      expect(cellsIn(after, file)).toEqual(cellsIn(cold, file));
      expect(cellsIn(after, file)).not.toEqual(cellsIn(before, file));
    });
  });

  it('takes over the trials that did not enter an edited function, wherever they have moved', async (context) => {
    const source = (body) => `export function one(n) {${body}} function double(n) { return n * 2; }
      export function two(n) { return 0 + double(n); }`;
    // A file outside the workspace is no input. Once it is there, a mutant that runs again crashes.
    const watch = (id, call, value) => `it('${id}', () => {
      if (${call} !== ${value} && existsSync(process.env.FLAG)) null.crash;
      expect(performance.now()).toBeGreaterThan(0);
    });`;
    const { project, measure } = setUp(
      runner,
      {
        // Babel reads its config for a worker's first file, which is another one after the edit.
        'jest.config.js': 'module.exports = {};',
        'babel.config.js': 'module.exports = {};',
        'src/a.test.js': `it('AC-3', () => { expect(1).toBe(1); });`,
        'src/all.js': source(' return n + 1; '),
        'src/all.test.js': `import { existsSync } from 'node:fs';
          import { one, two } from './all.js';
          ${watch('AC-1', 'one(3)', 4)}\n${watch('AC-2', 'two(3)', 6)}`,
      },
      context.onTestFinished,
    );
    const elsewhere = setUp(runner, {}, context.onTestFinished).project.facts.workspaceRoot;
    project.facts.test.env.FLAG = join(elsewhere, 'flag');
    const crashing = ({ tests, mutants }) => [
      ...new Set(mutants.flatMap(({ cells }) => cells.map(({ test }) => tests[test].titles[0]))),
    ];
    expect(crashing(await measure())).toEqual([]);
    writeFileSync(project.facts.test.env.FLAG, '');
    for (const body of ['\n  const sum = 1 + n;\n  return n > 9 ? 0 : sum;\n     ', 'return n - -1;']) {
      project.write('src/all.js', source(body));
      expect(crashing(await measure()), body).toEqual(['AC-1']);
    }
    expect(crashing(await measure(false))).toEqual(['AC-1', 'AC-2']);
  });

  it('follows a function that a linked project loads from the real workspace', async ({ onTestFinished }) => {
    const source = (value) => `${SPARE.replace('VALUE', value)}\nexports.spare = spare;`;
    const files = {
      '../kit/package.json': '{ "name": "kit" }',
      '../kit/index.js': `exports.spare = require('../lib/src/spare.cjs').spare;`,
      'src/spare.cjs': source(2),
      'src/pick.js': pick(`import { spare } from 'kit';`),
      'src/pick.test.js': testOf('AC-1', 'pick.js'),
    };
    const { project, measure } = setUp(runner, files, onTestFinished);
    const { workspaceRoot, projectRoots } = project.facts;
    projectRoots.push('kit');
    symlinkSync(join(workspaceRoot, 'kit'), join(workspaceRoot, 'node_modules/kit'));
    await expectToFollow(measure, () => project.write('src/spare.cjs', source(1)));
  });

  it('still knows what a trial that it took over has read', async ({ onTestFinished }) => {
    const source = (value) =>
      pick(
        `import { read } from './test-helpers.js';\nexport function other() { return ${value}; }`,
        'read()',
      );
    const { project, measure } = setUp(
      runner,
      {
        'src/n.json': '1',
        'src/test-helpers.js': `import { readFileSync } from 'node:fs';
          export const read = () => JSON.parse(readFileSync('src/n.json'));`,
        'src/pick.js': source(1),
        'src/pick.test.js': testOf('AC-1', 'pick.js'),
        // A change to a file that no test is seen to use would run them all.
        'src/read.test.js': `import { read } from './test-helpers.js';
          it('AC-2', () => { expect(read()).toBeGreaterThan(0); });`,
      },
      onTestFinished,
    );
    await measure();
    project.write('src/pick.js', source(2));
    await expectToFollow(measure, () => project.write('src/n.json', '2'));
  });
});

it('follows a variable of the CI job that a source names', async ({ onTestFinished }) => {
  const files = {
    'src/pick.js': pick('', 'Number(process.env.GITHUB_RUN_ATTEMPT)'),
    'src/pick.test.js': testOf('AC-1', 'pick.js'),
  };
  const { measure } = setUp('vitest', files, onTestFinished);
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('GITHUB_RUN_ATTEMPT', '1');
  await expectToFollow(measure, () => vi.stubEnv('GITHUB_RUN_ATTEMPT', '2'));
});

it.for([
  ['a package keeps among the globals', 'memo'],
  ['an external module of the workspace keeps', '../tools/memo.mjs'],
])('follows a function whose result %s', async ([, memo], { onTestFinished }) => {
  const source = (value) =>
    pick(`import { once } from '${memo}';\n${SPARE}`, '3 - once(spare)').replace('VALUE', value);
  const files = {
    'stryker.config.json': '{ "mutate": ["src/pick.js"] }',
    'vitest.config.mjs': `export default { test: { globals: true, server: { deps: { external: [/tools/] } } } };`,
    'tools/memo.mjs': 'let kept; export const once = (work) => (kept ??= work());',
    'node_modules/memo/package.json': HELPERS['node_modules/memo/package.json'],
    'node_modules/memo/index.js': `const memo = (globalThis[Symbol.for('memo')] ??= {});
      exports.once = (work) => (memo.kept ??= work());`,
    'src/pick.js': source(1),
    // Beside this wait, a package is quick to load anew for each job.
    'src/pick.test.js': `for (const end = Date.now() + 100; Date.now() < end; );\n${testOf('AC-1', 'pick.js')}`,
  };
  const { project, measure } = setUp('vitest', files, onTestFinished);
  await expectToFollow(measure, () => project.write('src/pick.js', source(2)));
});

it('follows a function whose text an external module has read once', async ({ onTestFinished }) => {
  const files = {
    'stryker.config.json': '{ "mutate": ["src/pick.js", "src/script.cjs"] }',
    'vitest.config.mjs': `export default { test: { globals: true, server: { deps: { external: [/tools/] } } } };`,
    'tools/run.mjs': `import { readFileSync } from 'node:fs';
      import { runInNewContext } from 'node:vm';
      const text = readFileSync('src/script.cjs', 'utf8');
      export const run = () => runInNewContext(text + ';spare()');`,
    'src/script.cjs': SPARE.replace('VALUE', 1),
    'src/pick.js': pick(`import { run } from '../tools/run.mjs';`, 'run()'),
    'src/pick.test.js': testOf('AC-1', 'pick.js'),
  };
  const { project, measure } = setUp('vitest', files, onTestFinished);
  await expectToFollow(measure, () => project.write('src/script.cjs', SPARE.replace('VALUE', 2)));
});

const EARLY = `${SPARE}\nglobalThis.early ??= spare();`;

it.for([
  ['a snapshot serializer', 'vitest', 'src/early.js', `snapshotSerializers: ['./tools/serializer.js']`],
  ['an external module', 'vitest', 'src/early.mjs', `server: { deps: { external: [/early/] } }`],
  ['a test environment', 'jest', 'src/early.js', `testEnvironment: './tools/environment.js'`],
])('follows a function that runs once for a worker, in %s', async ([, runner, path, setting], context) => {
  const external = path.endsWith('.mjs');
  const source = external ? `${SPARE}\nlet kept; export const early = () => (kept ??= spare());` : EARLY;
  const config =
    runner === 'jest'
      ? { 'jest.config.js': `module.exports = { transform: {}, ${setting} };` }
      : { 'vitest.config.mjs': `export default { test: { globals: true, ${setting} } };` };
  const { project, measure } = setUp(
    runner,
    {
      ...config,
      'tools/serializer.js': `import '../src/early.js';\nexport default { test: () => false, serialize: String };`,
      'tools/environment.js': `require('../src/early.js');
        module.exports = class extends require('jest-environment-node').TestEnvironment {
          constructor(...args) { super(...args); this.global.early = globalThis.early; }
        };`,
      [path]: source.replace('VALUE', 1),
      'src/pick.js': external ? pick(`import { early } from './early.mjs';`, 'early()') : pick('', 'early'),
      'src/pick.test.js': testOf('AC-1', 'pick.js'),
    },
    context.onTestFinished,
  );
  await expectToFollow(measure, () => project.write(path, source.replace('VALUE', 2)));
});

it('checks a kill at once against chance only if the last run did not have it', async (context) => {
  const source = (start, end) => `export function grade(n) {${start} return n > 8 ? 'a' : 'b'; ${end}}`;
  const files = {
    // If the test opened it, every kill would get a control.
    'node_modules/open-log/index.js': `process.env.OPENED = require('fs').openSync(process.env.LOG, 'a');`,
    'src/grade.js': source('', ''),
    'src/grade.test.js': `import { writeSync } from 'node:fs';
      import { grade } from './grade.js';
      it('AC-1', () => { expect([9, 8].map(grade)).toEqual(['a', 'b']); writeSync(Number(process.env.OPENED), '.'); });`,
  };
  const { project, measure } = setUp('vitest', files, context.onTestFinished);
  const log = join(project.facts.workspaceRoot, '.git');
  Object.assign(project.facts.test.env, { LOG: log, NODE_OPTIONS: '--require open-log' });
  const unmutatedRuns = async (text) => {
    project.write('src/grade.js', text);
    writeFileSync(log, '');
    expect(kindsIn(await measure(), 'grade.js')).toEqual(Array(7).fill(['asserted']));
    return readFileSync(log).length;
  };
  const cold = await unmutatedRuns(source('', ''));
  expect(await unmutatedRuns(source('', '/* The mutants stay in their places. */'))).toBe(cold - 1);
  expect(await unmutatedRuns(source('\n', ''))).toBe(cold);
});
