import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createNodes } from '../../src/plugin/index.js';

const WHOLE = 'spec-check-workspace';

async function infer(files, { options, nxJson = {} } = {}) {
  const workspaceRoot = mkdtempSync(join(tmpdir(), 'infer-'));
  onTestFinished(() => rmSync(workspaceRoot, { recursive: true }));
  for (const [path, content] of Object.entries({ 'nx.json': nxJson, ...files })) {
    mkdirSync(dirname(join(workspaceRoot, path)), { recursive: true });
    writeFileSync(join(workspaceRoot, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  const [pattern, create] = createNodes;
  const listed = globSync(pattern, { cwd: workspaceRoot, dot: true });
  const results = await create(listed, options, { workspaceRoot, nxJsonConfiguration: nxJson });
  return Object.assign({}, ...results.map(([, { projects }]) => projects));
}

const found = (projects) =>
  Object.fromEntries(
    Object.entries(projects).map(([root, { metadata }]) => [root, metadata.specCheck.found]),
  );
const lib = { 'a/project.json': { name: 'a' }, 'a/SPEC.md': '' };

describe('the projects that get the checks', () => {
  it('are those with a spec, which belongs to the innermost', async () => {
    const files = {
      ...lib,
      'a/b/project.json': {},
      'a/b/src/x.spec.md': '',
      'c/project.json': {},
      'c/vitest.config.ts': '',
    };
    expect(found(await infer(files))).toEqual({
      a: ['a/SPEC.md'],
      'a/b': ['a/b/src/x.spec.md'],
      [WHOLE]: [],
    });
  });

  it('include the workspace when no spec is left', async () => {
    const projects = await infer({});
    expect(Object.keys(projects[WHOLE].targets)).toEqual(['spec-check', 'behavioral-check']);
    expect(projects[WHOLE].targets['spec-check'].dependsOn).toEqual([]);
  });

  it('include all with tests once a spec lies outside any project', async () => {
    const files = { 'docs/SPEC.md': '', 'a/project.json': {}, 'a/jest.config.ts': '', 'b/project.json': {} };
    expect(found(await infer(files))).toEqual({ a: [], [WHOLE]: ['docs/SPEC.md'] });
  });

  it.each([
    ['npm', { 'package.json': { workspaces: ['./libs/*', '!libs/old'] } }],
    ['Yarn', { 'package.json': { workspaces: { packages: ['libs/a/'] } } }],
    ['pnpm', { 'pnpm-workspace.yaml': '\ufeffpackages:\r\n  - "libs/**" # all\r\n  - "!**/old"\r\n' }],
  ])('are only the packages that %s lists', async (_, root) => {
    const packages = ['libs/a', 'libs/old'].flatMap((folder) => [
      [`${folder}/package.json`, {}],
      [`${folder}/SPEC.md`, ''],
    ]);
    expect(found(await infer({ ...root, ...Object.fromEntries(packages) }))).toEqual({
      'libs/a': ['libs/a/SPEC.md'],
      [WHOLE]: ['libs/old/SPEC.md'],
    });
  });

  it('include a root project only if it has code of its own', async () => {
    const files = { ...lib, 'package.json': { nx: {} }, 'SPEC.md': '', 'vitest.config.ts': '' };
    expect(found(await infer(files))).toEqual({ a: ['a/SPEC.md'], [WHOLE]: ['SPEC.md'] });
    expect(found(await infer({ ...files, 'src/x.ts': '' }))).toEqual({
      '.': ['SPEC.md'],
      a: ['a/SPEC.md'],
      [WHOLE]: [],
    });
  });

  it('include those whose spec is named in an option', async () => {
    const nxJson = { targetDefaults: { 'spec-check': { options: { specs: '{projectRoot}/needs.md' } } } };
    const commented =
      '{ // mine\n "targets": { "behavioral-check": { "options": { "specs": ["docs/c.md"] } } } }';
    const files = {
      'a/project.json': {},
      'a/needs.md': '',
      'b/project.json': {},
      'c/project.json': commented,
    };
    const projects = await infer(files, { nxJson });
    expect(Object.keys(projects)).toEqual(['a', 'c', WHOLE]);
    expect(projects.c.targets['spec-check'].inputs).toContain('{workspaceRoot}/docs/c.md');
  });

  it('survive a broken project.json, which Nx reports', async () => {
    expect(Object.keys(await infer({ ...lib, 'a/project.json': '{ "name":' }))).toEqual(['a', WHOLE]);
  });
});

describe('the inferred targets', () => {
  const specCheck = async (test, nxJson) =>
    (await infer({ ...lib, 'a/project.json': { targets: { test } } }, { nxJson })).a.targets['spec-check'];

  it.each([
    [undefined, ['^build']],
    [['codegen', 'spec-check'], ['codegen']],
    [
      ['...', 'codegen'],
      ['^build', 'codegen'],
    ],
  ])('wait for what a test target with dependsOn %j waits for', async (dependsOn, expected) => {
    const target = await specCheck({ dependsOn }, { targetDefaults: { test: { dependsOn: ['^build'] } } });
    expect(target.dependsOn).toEqual(expected);
  });

  it('do not wait for what the end-to-end tests need', async () => {
    const plugins = [
      '@nx/vitest',
      { plugin: '@nx/jest/plugin', include: ['b/**/*'], options: { targetName: 'e2e' } },
    ];
    const targets = { e2e: { executor: '@nx/jest:jest', dependsOn: ['serve'] } };
    const projects = await infer({ ...lib, 'a/project.json': { targets } }, { nxJson: { plugins } });
    expect(projects.a.targets['spec-check'].dependsOn).toEqual([]);
  });

  it("take the test target's inputs, but none that would narrow their own", async () => {
    const namedInputs = {
      default: ['{projectRoot}/src/**', '!{projectRoot}/**/*.md', 'shared'],
      shared: ['{workspaceRoot}/.ci/x', 'shared'],
    };
    const { inputs } = await specCheck(
      { inputs: [{ env: 'TZ' }, { externalDependencies: ['jest'] }] },
      { namedInputs },
    );
    expect(inputs).toEqual(
      expect.arrayContaining(['{projectRoot}/**/*', '^default', '{workspaceRoot}/.ci/x', { env: 'TZ' }]),
    );
    expect(JSON.stringify(inputs)).not.toMatch(/!\{projectRoot\}|externalDependencies|\^production/);
  });

  it('leave out Markdown at the root, unless the test target reads some', async () => {
    const leavesOut = async (inputs) =>
      (await specCheck({ inputs })).inputs.includes('!{workspaceRoot}/*.md');
    expect([await leavesOut([]), await leavesOut(['{workspaceRoot}/CHANGELOG.md'])]).toEqual([true, false]);
  });

  it('put only a plain ref in a shell command', async () => {
    const runtimes = async (since) => {
      const { inputs } = await specCheck(
        {},
        { targetDefaults: { 'behavioral-check': { options: { since } } } },
      );
      return inputs.flatMap(({ runtime }) => runtime ?? []);
    };
    expect(await runtimes('origin/main')).toEqual(['node --version', 'git merge-base "origin/main" HEAD']);
    expect(await runtimes('a"$b')).toEqual(['node --version']);
  });

  const checkWith = (options) => ({ targetDefaults: { 'spec-check': { options } } });

  it.each([
    ['nothing', {}],
    ['a spec by its path', checkWith({ specs: ['notes/all.md'] })],
    ['a report by {projectRoot}', checkWith({ junit: 'out/{projectRoot}/junit.xml' })],
    ['a ref by {projectName}', checkWith({ since: 'release/{projectName}' })],
    [
      'a test plugin for one',
      {
        plugins: [{ plugin: '@nx/vitest', include: ['b/**'], options: { testTargetName: 'unit' } }],
        targetDefaults: { unit: { inputs: [{ env: 'TZ' }] } },
      },
    ],
  ])("are a project's own, whichever project comes first, where nx.json names %s", async (_, nxJson) => {
    const declared = {
      '.': {},
      a: {},
      b: {},
      c: { targets: { test: { dependsOn: ['codegen'], inputs: [{ env: 'LANG' }] } } },
      d: { namedInputs: { default: ['{workspaceRoot}/.ci/d'] } },
    };
    const filesOf = (roots) => ({
      'src/index.ts': '',
      ...Object.fromEntries(
        roots.flatMap((root) => [
          [`${root}/project.json`, { name: `name-${root}`, ...declared[root] }],
          [`${root}/SPEC.md`, ''],
        ]),
      ),
    });
    const together = await infer(filesOf(Object.keys(declared)), { nxJson });
    for (const root of Object.keys(declared))
      expect(together[root], root).toEqual((await infer(filesOf([root]), { nxJson }))[root]);
  });

  it('are split for the projects that "shards" names', async () => {
    const { a, b } = await infer(
      { ...lib, 'b/project.json': { name: 'b' }, 'b/SPEC.md': '' },
      { options: { shards: { a: 2 } } },
    );
    expect(Object.keys(b.targets)).toEqual(['spec-check', 'behavioral-check']);
    expect(a.targets['behavioral-check-shard-2']).toMatchObject({ cache: true, options: { shard: '2/2' } });
    expect(a.targets['behavioral-check'].dependsOn.map(({ target }) => target)).toEqual([
      'spec-check',
      'behavioral-check-shard-1',
      'behavioral-check-shard-2',
    ]);
  });

  it.each([
    [{ spec: 'a.md' }, '"spec" is no option'],
    [{ shards: 0 }, '"shards" must be'],
    [{ shards: { a: '2' } }, '"shards" must be'],
    [{ specs: ['../a.md'] }, '"specs" must list'],
  ])('refuse the options %j', (options, message) => expect(infer(lib, { options })).rejects.toThrow(message));
});
