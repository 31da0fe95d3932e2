import { expect, it } from 'vitest';
import { cart, money, runTasks, spec, withPlugin } from './main-job-projects.js';
import { createWorkspace, nxWorkspace, succeed } from './support/index.js';

const both = (...projects) => projects.flatMap((name) => [`${name}:behavioral-check`, `${name}:spec-check`]);
const junit = (body = '') =>
  `<testsuites><testsuite name="a" tests="1"><testcase name="AC-1 works">${body}</testcase></testsuite></testsuites>`;
const FAILURE = '<failure message="no"/>';

async function passing(workspace, args, options) {
  const result = await runTasks(workspace, args, options);
  expect(result.status, result.output).toBe(0);
  return result;
}

it('replays what has not changed, and runs again what has', async () => {
  const workspace = await createWorkspace(nxWorkspace({ projects: { money: money(), cart: cart() } }));
  await succeed(workspace.nx(['g', 'nx-spec-check:init']));
  const check = () => passing(workspace, ['run-many', '-t', 'behavioral-check', '-p', 'cart,money']);
  const file = 'reports/spec-check/libs/cart/behavioral-check/report.json';
  expect((await check()).ran).toEqual(both('cart', 'money'));
  const first = workspace.read(file);

  workspace.remove('reports');
  workspace.write({ 'README.md': '# Shop\n', 'docs/notes.md': 'Notes\n' });
  expect(await check()).toMatchObject({ ran: [], cached: both('cart', 'money') });
  expect(workspace.read(file)).toBe(first);

  workspace.edit('libs/cart/src/index.ts', 'sum + price', 'price + sum');
  expect((await check()).ran).toEqual(both('cart'));
  workspace.edit('libs/money/src/index.ts', 'euros * 100', '100 * euros');
  expect((await check()).ran).toEqual(both('cart', 'money'));

  workspace.commit('Reorder');
  workspace.edit('libs/money/SPEC.md', 'become', 'turn into');
  workspace.edit('libs/money/src/index.spec.ts', 'converts', 'multiplies');
  const affected = await passing(workspace, ['affected', '-t', 'spec-check', '--base=HEAD']);
  expect(affected).toMatchObject({ ran: ['money:spec-check', 'spec-check-workspace:spec-check'] });
});

it('replays no pass after an edit to anything that it rested on', async () => {
  const needs = [
    '(outils) é/helper.json',
    'shared.json',
    'libs/loose/x.json',
    'libs/money/tsconfig.spec.json',
  ];
  const test = `import { readFileSync } from 'node:fs';
import '@acme/money';
it('AC-1', () => {
  for (const file of ${JSON.stringify(needs)}) expect(readFileSync('../../' + file, 'utf8')).toBe('1');
  expect([process.env.FROM_FILE, process.env.FROM_TARGET, process.env.FROM_SHELL]).toEqual(['1', '1', '1']);
});`;
  const target = { options: { env: { FROM_TARGET: '1' } }, inputs: [{ env: 'FROM_SHELL' }] };
  const own = {
    'SPEC.md': spec('A', 'Works.'),
    'src/a.spec.ts': test,
    'project.json': { name: 'a', targets: { test: target } },
  };
  const files = nxWorkspace({
    projects: { money: money(), a: { files: own } },
    files: Object.fromEntries(needs.map((file) => [file, '1'])),
  });
  // Named inputs that leave out the spec and a dependency's file.
  const namedInputs = {
    default: ['{projectRoot}/**/*', '!{projectRoot}/**/*.md'],
    production: ['default', '!{projectRoot}/tsconfig.spec.json'],
  };
  const workspace = await createWorkspace(withPlugin(files, {}, { namedInputs }));
  workspace.write({ 'libs/a/.env.test': 'FROM_FILE=1' });
  const check = (FROM_SHELL = '1') => runTasks(workspace, ['run', 'a:spec-check'], { env: { FROM_SHELL } });
  const first = await check();
  expect(first.status, first.output).toBe(0);

  const edits = [
    ...needs.map((file) => [file, '1']),
    ['libs/a/.env.test', '1'],
    ['libs/a/project.json', '1'],
    ['libs/a/SPEC.md', '1'],
  ];
  for (const [file, from] of edits) {
    const before = workspace.read(file);
    workspace.edit(file, from, '2');
    expect(await check(), file).toMatchObject({ status: 1, ran: ['a:spec-check'] });
    workspace.write({ [file]: before });
  }
  expect((await check('2')).status).toBe(1);
  expect(await check()).toMatchObject({ status: 0, cached: ['a:spec-check'] });
});

it('hashes a JUnit report that git ignores, whoever writes it', async () => {
  const report = 'tmp/junit.xml';
  const copy = `node -e "require('fs').cpSync('.source.xml', '${report}')"`;
  const project = (name, targets) => ({
    [`${name}/project.json`]: { name, targets },
    [`${name}/SPEC.md`]: spec(name, 'Works.'),
  });
  const workspace = await createWorkspace(
    withPlugin({
      'nx.json': { analytics: false, plugins: [] },
      ...project('a', { 'spec-check': { options: { junit: 'tmp/a-*.xml' } } }),
      ...project('b', {
        e2e: { command: copy },
        'spec-check': { dependsOn: ['e2e'], options: { junit: report } },
      }),
      ...project('c', {}),
    }),
  );
  // The source of the report is no input of any task.
  workspace.write({ '.gitignore': `${workspace.read('.gitignore')}.source.xml\n` });
  const write = (xml) => workspace.write({ 'tmp/a-1.xml': xml, '.source.xml': xml, 'tmp/c.xml': xml });
  const configured = () => runTasks(workspace, ['run-many', '-t', 'spec-check', '-p', 'a,b']);
  const given = () => runTasks(workspace, ['run', 'c:spec-check', '--junit', 'tmp/c.xml']);

  write(junit());
  expect(await configured()).toMatchObject({ status: 0 });
  expect(await configured()).toMatchObject({ status: 0, cached: ['a:spec-check', 'b:spec-check'] });
  expect(await given()).toMatchObject({ status: 0 });
  write(junit(FAILURE));
  await configured();
  await given();
  expect(['a', 'b', 'c'].map((name) => workspace.report(name, 'spec-check').outcome)).toEqual([
    'failed',
    'failed',
    'failed',
  ]);
});

it('replays no pass after the ref of "since" has moved under an unchanged tree', async () => {
  const configurations = { pr: { since: 'trunk' } };
  const workspace = await createWorkspace(
    withPlugin(
      {
        'nx.json': { analytics: false, plugins: [] },
        'a/project.json': { name: 'a' },
        'a/SPEC.md': spec('A', 'Works.'),
      },
      {},
      { targetDefaults: { 'behavioral-check': { configurations } } },
    ),
  );
  // With the last spec go the project's targets, but not the guard.
  workspace.remove('a/SPEC.md');
  workspace.commit('Delete the spec');
  const affected = ['affected', '-t', 'behavioral-check', '--base=HEAD~1'];
  const ways = [
    [...affected, '--since', 'trunk'],
    [...affected, '--configuration=pr'],
  ];

  workspace.git('branch', 'trunk', 'HEAD');
  for (const args of ways) await passing(workspace, args);
  expect((await passing(workspace, ways[0])).ran).toEqual([]);
  workspace.git('branch', '--force', 'trunk', 'HEAD~1');
  for (const args of ways) {
    const { status, output } = await runTasks(workspace, args);
    expect(status, output).toBe(1);
    expect(output).toContain('a/SPEC.md');
  }
  await passing(workspace, [...ways[0], '--accept']);

  workspace.write({
    'nx.json': { ...workspace.json('nx.json'), targetDefaults: { 'spec-check': { inputs: ['default'] } } },
  });
  expect((await runTasks(workspace, ways[0])).output).toContain('does not cover the commit');
});
