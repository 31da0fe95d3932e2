import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { guardSince, selectSince } from '../../src/checks/since.js';
import { changedLines } from '../../src/guard/changed-lines.js';
import { parseSpec } from '../../src/spec/parse-spec.js';
import { CART, replace, repository, SPEC } from './repository.js';

const [spec, tests, total] = ['SPEC.md', 'src/cart.spec.ts', 'src/total.ts'].map(
  (name) => `libs/cart/${name}`,
);
const ref = (id) => ({ feature: 'cart', id });

function request({ root, read }, more) {
  const citing = read(tests)
    .split('\n')
    .flatMap((text, at) => {
      const id = /^it.*(AC-\d)/.exec(text)?.[1];
      return id ? { file: tests, line: at + 1, cites: [ref(id)] } : [];
    });
  return {
    since: 'main',
    project: {
      workspaceRoot: root,
      name: 'cart',
      root: 'libs/cart',
      test: { runner: 'vitest', cwd: 'libs/cart', configFile: 'libs/cart/runner.mjs', env: {} },
      dependencyRoots: [],
      projectRoots: ['libs/cart', 'libs/other'],
    },
    manifest: {
      features: [parseSpec(read(spec), { spec, projectRoot: 'libs/cart' }).feature],
      tests: citing,
    },
    ...more,
  };
}

function after(change, base, options) {
  const repo = repository({ ...CART, ...base }, options);
  repo.write(change);
  return request(repo);
}

describe('changed lines', () => {
  it('are none on an untouched branch', async () => {
    expect(await selectSince(after({}))).toEqual({ criteria: [], changes: {} });
  });

  it('take in committed, staged, unstaged and untracked work, and leave the index alone', async () => {
    const repo = repository({ ...CART, '.gitignore': 'dist\n' });
    repo.write({ [total]: replace('= 0', '= 1') });
    repo.commit();
    repo.write({ [total]: replace('+=', '-=') });
    repo.git('add', '.');
    repo.write({
      [total]: replace(/}\n$/, '}\nexport const a = 1;\n'),
      'libs/cart/src/größe "1".ts': 'a;\nb;',
      'libs/cart/dist/a.js': 'a',
    });
    const status = repo.git('status', '--porcelain');
    expect((await selectSince(request(repo))).changes).toEqual({
      [total]: [
        [2, 3],
        [6, 6],
      ],
      'libs/cart/src/größe "1".ts': [[1, 2]],
    });
    expect(repo.git('status', '--porcelain')).toBe(status);
  });

  it('start at the merge base, not at where the ref is now', async () => {
    const repo = repository();
    repo.git('switch', 'main');
    repo.write({ [total]: replace('= 0', '= 1') });
    repo.commit();
    repo.git('switch', 'change');
    expect((await selectSince(request(repo))).changes).toEqual({});
  });

  it('follow a rename that git was not told of', async () => {
    const { changes } = await selectSince(
      after({ [total]: null, 'libs/cart/src/合計.ts': CART[total].replace('= 0', '= 1') }),
    );
    expect(changes).toEqual({ [total]: [], 'libs/cart/src/合計.ts': [[2, 2]] });
  });

  it('are all lines of a helper that becomes a source', async () => {
    const [helper, text] = ['libs/cart/src/fixtures/a.ts', 'const a = 1;\nexport default a;'];
    const { changes } = await selectSince(
      after({ [helper]: null, 'libs/cart/src/a.ts': text }, { [helper]: text }),
    );
    expect(changes).toEqual({ [helper]: [], 'libs/cart/src/a.ts': [[1, 2]] });
  });

  it('are relative to a workspace in a folder of the repository', async () => {
    const change = { [total]: replace('= 0', '= 1'), '../outside.ts': 'a' };
    expect((await selectSince(after(change, {}, { folder: 'web app' }))).changes).toEqual({
      [total]: [[2, 2]],
    });
  });

  it('leave out line endings, other projects and our own reports', async () => {
    const change = {
      [total]: (text) => text.replaceAll('\n', '\r\n'),
      'libs/other/a.spec.ts': 'a',
      'README.md': 'a',
      'reports/spec-check/a.json': '{}',
    };
    expect((await selectSince(after(change))).changes).toEqual({ [total]: [] });
  });

  it('hold every line that the old text lacks', async () => {
    const lines = fc.array(fc.constantFrom('a', 'b', 'c', 'd', ''), { minLength: 1 });
    const property = fc.property(lines, lines, (before, now) => {
      const ranges = changedLines(before.join('\n'), now.join('\n'));
      const kept = now.filter((_, at) => !ranges.some(([from, to]) => from <= at + 1 && at + 1 <= to));
      let at = 0;
      return kept.every((line) => (at = before.indexOf(line, at) + 1) > 0);
    });
    await fc.assert(property, { seed: 6 });
  });
});

describe('whole criteria are selected', () => {
  const both = ['AC-1', 'AC-2'];
  const excused = {
    project: 'libs/cart',
    target: 'behavioral-check',
    code: 'weak-criterion',
    feature: 'cart',
    criterion: 'AC-2',
  };
  const baseline = (...findings) => ({ 'spec-check.baseline.json': { schemaVersion: 1, findings } });
  const runner = { 'libs/cart/runner.mjs': "import './shared.mjs';", 'libs/cart/shared.mjs': 'a' };

  it.for([
    ['for new words', ['AC-2'], { [spec]: replace('never', 'rarely') }],
    ['for a new criterion', ['AC-3'], { [spec]: `${SPEC}- AC-3: It rounds.\n` }],
    [
      'for no change of layout',
      [],
      { [spec]: replace('- AC-2: A discount ', '\n- **AC-2:** A discount\n  ') },
    ],
    [
      'for a lifted waiver',
      ['AC-2'],
      { [spec]: SPEC },
      { [spec]: SPEC.replace(/\n$/, ' (waived: later)\n') },
    ],
    ['for a draft that becomes a spec', both, { [spec]: SPEC }, { [spec]: `---\ndraft: true\n---\n${SPEC}` }],
    [
      'for a deleted test file',
      ['AC-2'],
      { 'libs/cart/src/strong.spec.ts': null },
      { 'libs/cart/src/strong.spec.ts': "it('AC-2: more', () => {});" },
    ],
    [
      'for a test that lost its label',
      ['AC-1'],
      { 'libs/cart/src/more.spec.ts': replace('AC-1: ', '') },
      { 'libs/cart/src/more.spec.ts': "it('AC-1: more', () => {});" },
    ],
    ['for an entry that left the baseline', ['AC-2'], baseline(), baseline(excused)],
    ['for a file that the runner config imports', both, { 'libs/cart/shared.mjs': 'b' }, runner],
    [
      'for another test target',
      both,
      { 'libs/cart/project.json': { name: 'cart', targets: { test: { options: { env: { A: '1' } } } } } },
    ],
    ['for no new tag', [], { 'libs/cart/project.json': { name: 'cart', tags: ['a'] } }],
  ])('%s', async ([, ids, change, base]) => {
    expect((await selectSince(after(change, base))).criteria).toEqual(ids.map(ref));
  });
});

describe('a criterion with new words', () => {
  const reworded = { [spec]: replace('never', 'rarely') };

  it.for([
    ['when no test changed', reworded],
    ["when only its neighbour's test changed", { ...reworded, [tests]: replace('toBe(3)', 'toEqual(3)') }],
    [
      'when its test only moved',
      { ...reworded, [tests]: (text) => `// Tests\n\n${text.replace('  expect(d', '    expect(d')}` },
    ],
  ])('is suspect %s', async ([, change]) => {
    const { findings } = await guardSince(after(change));
    expect(findings).toEqual([
      expect.objectContaining({ code: 'guard-suspect', criterion: 'AC-2', file: spec, line: 4 }),
    ]);
    expect(findings[0].message).toContain('It read: "A discount never exceeds the total"');
  });

  it.for([
    ['its test changed', { [tests]: replace('toBe(5)', 'toBe(9)') }],
    ['its test lost a line', { [tests]: replace(/ {2}expect\(d.*\n/, '') }],
    ['it has a new test', { [tests]: (text) => `${text}it('AC-2: more', () => {});\n` }],
    ['its snapshot changed', { 'libs/cart/src/__snapshots__/cart.spec.ts.snap': 'a' }],
  ])('is not suspect when %s', async ([, change]) => {
    expect(await guardSince(after({ ...reworded, ...change }))).toEqual({ findings: [], notices: [] });
  });

  it('can be accepted', async () => {
    expect(await guardSince({ ...after(reworded), accept: true })).toEqual({
      findings: [],
      notices: [expect.objectContaining({ code: 'guard-suspect', excused: 'accepted' })],
    });
  });
});

it('reports a changed file that no Files section names', async () => {
  const base = { [spec]: `${SPEC}\n## Files\n\n- \`src/discount.ts\`\n` };
  expect(await guardSince(after({ [total]: replace('+=', '-=') }, base))).toEqual({
    findings: [],
    notices: [expect.objectContaining({ code: 'unreached-change', file: total, line: 3 })],
  });
});

describe('a ref that cannot be compared with is an error that names the fix', () => {
  it.for(['origin/nowhere', '--output=x', ''])('the unknown ref "%s"', async (since) => {
    await expect(selectSince({ ...after({}), since })).rejects.toMatchObject({
      code: 'unknown-ref',
      fix: expect.stringContaining('git fetch'),
    });
  });

  it('a shallow clone', async () => {
    const repo = repository();
    repo.commit();
    repo.git('clone', '--depth=1', '--no-single-branch', `file://${repo.top}`, 'shallow');
    const shallow = request({ ...repo, root: join(repo.top, 'shallow') }, { since: 'origin/main' });
    await expect(selectSince(shallow)).rejects.toMatchObject({
      code: 'shallow-clone',
      fix: expect.stringContaining('fetch-depth: 0'),
    });
  });

  it('an unrelated history', async () => {
    const repo = repository();
    repo.git('checkout', '--orphan', 'alone');
    repo.write({ 'other.txt': 'a' });
    repo.commit();
    await expect(selectSince(request(repo))).rejects.toMatchObject({ code: 'no-merge-base' });
  });
});
