import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { makeProject } from './project.js';

/** With 6, the test tells `n + n` from `n - n`. With 0 it does not. */
const doubles = (id, imports, value) =>
  `${imports} import { twice } from './twice.js';
  it('${id}', () => { expect(twice(${value})).toBe(2 * ${value}); });`;
const bystander = (imports) =>
  `${imports} import { twice } from './twice.js';\nit('AC-9', () => { expect(twice(1)).toBe(2); });`;
const COMMON = {
  'stryker.config.json': '{ "mutate": ["src/twice.js"] }',
  'src/twice.js': 'export const twice = (n) => n + n;',
};
const REQUIRE = `import { createRequire } from 'node:module'; const load = createRequire(import.meta.url);`;

// Each value reaches its test with no import that the runner sees. The bystander does import its file.
const PROJECTS = {
  'vitest with a custom environment': {
    runner: 'vitest',
    values: { 'the environment imports': 'tools/setting.js' },
    files: {
      'vitest.config.mjs': `export default { test: { globals: true, environment: './tools/environment.js' } };`,
      'tools/environment.js': `import { value } from './setting.js';
        export default {
          name: 'own', viteEnvironment: 'ssr', transformMode: 'ssr',
          setup: (scope) => ((scope.setting = value), { teardown() {} }),
        };`,
      'tools/setting.js': 'export const value = 6;',
      'src/a.test.js': bystander(`import '../tools/setting.js';`),
      'src/b.test.js': doubles('AC-1', '', 'setting'),
    },
  },
  vitest: {
    runner: 'vitest',
    values: {
      'an external module imports': 'native/inner.mjs',
      'a required ES module imports': 'native/required.mjs',
      'a snapshot serializer imports': 'tools/setting.js',
    },
    files: {
      'vitest.config.mjs': `export default {
        test: { globals: true, snapshotSerializers: ['./tools/serializer.js'], server: { deps: { external: [/native/] } } },
      };`,
      'tools/serializer.js': `import { value } from './setting.js';
        globalThis.setting ??= value;
        export default { test: () => false, serialize: String };`,
      'tools/setting.js': 'export const value = 6;',
      'native/outer.mjs': `export { value } from './inner.mjs';`,
      'native/inner.mjs': 'export const value = 6;',
      'native/entry.mjs': `export { value } from './required.mjs';`,
      'native/required.mjs': 'export const value = 6;',
      'src/a.test.js': bystander(
        `import '../native/inner.mjs'; import '../native/required.mjs'; import '../tools/setting.js';`,
      ),
      'src/b.test.js': doubles('AC-1', `import { value } from '../native/outer.mjs';`, 'value'),
      'src/c.test.js': doubles('AC-2', REQUIRE, `load('../native/entry.mjs').value`),
      'src/d.test.js': doubles('AC-3', '', 'setting'),
    },
  },
  'jest with ts-jest': {
    runner: 'jest',
    values: { 'is written into the files that use it': 'src/kinds.ts' },
    files: {
      'jest.config.js': `module.exports = { transform: { '[.]ts$': ['ts-jest', { diagnostics: false }] } };`,
      'tsconfig.json': '{ "compilerOptions": { "target": "es2022", "module": "commonjs" } }',
      'src/kinds.ts': 'export const enum Kind { Value = 6 }',
      'src/a.test.js': bystander(`require('./kinds.ts');`),
      'src/b.test.ts': doubles('AC-1', `import { Kind } from './kinds';`, 'Kind.Value'),
    },
  },
  jest: {
    runner: 'jest',
    values: {
      'a config in an ES module imports': 'tools/configured.cjs',
      'the transformer requires': 'tools/inlined.cjs',
      'the environment requires': 'tools/setting.cjs',
      'the environment reads as it loads': 'tools/data.json',
    },
    files: {
      'jest.config.js': undefined,
      'jest.config.mjs': `import { value } from './tools/through.mjs';
        export default {
          globals: { configured: value },
          testEnvironment: './tools/environment.cjs',
          transform: { 'test.js$': './tools/transformer.cjs' },
        };`,
      'tools/through.mjs': `export { value } from './configured.cjs';`,
      'tools/configured.cjs': 'exports.value = 6;',
      'tools/transformer.cjs': `const { value } = require('./inlined.cjs');
        exports.process = (code) => ({ code: code.replaceAll('INLINED', value) });`,
      'tools/inlined.cjs': 'exports.value = 6;',
      'tools/environment.cjs': `const { value } = require('./setting.cjs');
        const data = Number(require('fs').readFileSync(__dirname + '/data.json'));
        module.exports = class extends require('jest-environment-node').default {
          async setup() { Object.assign(this.global, { setting: value, data }); }
        };`,
      'tools/setting.cjs': 'exports.value = 6;',
      'tools/data.json': '6',
      'src/a.test.js': bystander(
        ['configured.cjs', 'inlined.cjs', 'setting.cjs', 'data.json']
          .map((name) => `require('../tools/${name}');`)
          .join(' '),
      ),
      'src/b.test.js': doubles('AC-1', '', 'configured'),
      'src/c.test.js': doubles('AC-2', '', 'INLINED'),
      'src/d.test.js': doubles('AC-3', '', 'setting'),
      'src/e.test.js': doubles('AC-4', '', 'data'),
    },
  },
};

describe.for(Object.entries(PROJECTS))('under %s, since', ([, { runner, values, files }]) => {
  let project;
  let traced;
  const check = (path) =>
    project.check({
      traced,
      concurrency: 1,
      selection: { criteria: [], changes: { [`lib/${path}`]: [[1, 1]] } },
    });

  beforeAll(async () => {
    project = makeProject(runner, { ...COMMON, ...files });
    traced = await project.trace();
    return project.remove;
  });

  it.for(Object.entries(values))('checks every test after a change to what %s', async ([, path]) => {
    expect(new Set(Object.values((await check(path)).verdicts))).toEqual(new Set(['killed']));
  });
});

it.for([
  ['neither a test file with its own const enum nor a folder', 'const enum', ['AC-2']],
  ['a test file that exports a const enum', 'export const enum', ['AC-1', 'AC-2', 'AC-9']],
])('under jest, since takes %s for the config', async ([, declaration, ids], { onTestFinished }) => {
  const project = makeProject('jest', {
    ...COMMON,
    ...PROJECTS['jest with ts-jest'].files,
    'src/twice.js': `${COMMON['src/twice.js']}\nexport const square = (n) => n * n;`,
    'src/c.test.ts': `import { square } from './twice.js'; ${declaration} Side { Long = 3 }
      it('AC-2 has an export', () => { expect(square(Side.Long)).toBe(9); });`,
    'vendor/big.ts/index.js': '',
  });
  onTestFinished(project.remove);
  const changes = { 'lib/src/c.test.ts': [[1, 1]], 'lib/vendor/big.ts': [[1, 1]] };
  const { verdicts } = await project.check({ concurrency: 1, selection: { criteria: [], changes } });
  expect(
    Object.keys(verdicts)
      .filter((id) => verdicts[id] === 'killed')
      .sort(),
  ).toEqual(ids);
});

describe('under vitest with a plugin, since', () => {
  let project;
  let traced;

  beforeAll(async () => {
    project = makeProject('vitest', {
      ...COMMON,
      'vitest.config.mjs': `import { readFileSync } from 'node:fs';
        const load = (id) => (id === 'virtual:value' ? 'export default ' + readFileSync('value.txt') : undefined);
        const resolveId = (id) => (id === 'virtual:value' ? id : undefined);
        export default { plugins: [{ name: 'own', resolveId, load }], test: { globals: true } };`,
      'value.txt': '6',
      'src/helper.js': 'export {};',
      'src/twice.js': `${COMMON['src/twice.js']}\nexport const square = (n) => n * n;`,
      'src/a.test.js': `import './helper.js'; import { square } from './twice.js';
        it('AC-9', () => { expect(square(3)).toBe(9); });`,
      'src/b.test.js': doubles('AC-1', `import value from 'virtual:value';`, 'value'),
      'src/c.test.js': `it('cites nothing', () => {});`,
    });
    traced = await project.trace();
    return project.remove;
  });

  it.for([
    ['every test after a change to what the plugin reads', ['value.txt'], ['AC-1', 'AC-9']],
    ['no other test after a change to a helper or a test file', ['src/helper.js', 'src/c.test.js'], ['AC-9']],
  ])('checks %s', async ([, paths, ids]) => {
    const changes = Object.fromEntries(paths.map((path) => [`lib/${path}`, [[1, 1]]]));
    const { verdicts } = await project.check({
      traced,
      concurrency: 1,
      selection: { criteria: [], changes },
    });
    expect(
      Object.keys(verdicts)
        .filter((id) => verdicts[id] === 'killed')
        .sort(),
    ).toEqual(ids);
  });
});

describe.for(Object.entries(PROJECTS))(
  'under %s, an incremental run sees a change',
  ([, { runner, values, files }]) => {
    const cases = Object.entries(values).map((entry, at) => [...entry, `AC-${at + 1}`]);
    let project;
    const killers = ({ matrix }, id) =>
      matrix.mutants
        .find(({ replacement }) => replacement === 'n - n')
        .cells.filter(({ test, kind }) => kind === 'asserted' && matrix.tests[test].titles.includes(id));
    const check = () => project.check({ incremental: true, concurrency: 1 });

    beforeAll(async () => {
      project = makeProject(runner, { ...COMMON, ...files });
      const first = await check();
      for (const [, , id] of cases) expect(killers(first, id)).toHaveLength(1);
    });
    afterAll(() => project.remove());

    it.for(cases)('to what %s', async ([, path, id]) => {
      project.write(path, files[path].replace('6', '0'));
      expect(killers(await check(), id)).toEqual([]);
    });
  },
);
