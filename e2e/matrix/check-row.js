import { posix } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { succeed } from '../support/command.js';
import { packedPlugin } from '../support/install.js';
import { add, generatedWorkspace, projectName } from './generate.js';

/** Does what a new user does in a row's workspace, and expects the right verdicts. */
export async function checkRow(row) {
  const workspace = await generatedWorkspace(row);
  const projects = Object.entries(row.projects);
  for (const [root, { files }] of projects) replaceExample(workspace, root, files);
  await add(workspace, row, `spec-check@file:${packedPlugin()}`);
  if (row.layout === 'workspaces') await succeed(workspace.nx(['sync']));
  workspace.commit('Write the specs, the code and the tests');
  await expectVersions(workspace, row);

  if (row.daemon) {
    Object.assign(workspace.env, { NX_DAEMON: 'true', CI: undefined });
    onTestFinished(() => workspace.nx(['daemon', '--stop']));
  }
  await succeed(workspace.nx(['generate', 'spec-check:init', '--no-interactive']));
  const changed = workspace.git('diff', '--name-only').split('\n');
  expect(changed).toEqual(['.gitignore', 'nx.json']);
  workspace.commit('Add the plugin');

  const { status, output } = await workspace.nx(['run-many', '--target=behavioral-check', '--parallel=1']);
  const context = `${workspace.root}\n${output}`;
  expect(status, context).toBe(1);
  for (const [root, project] of projects) {
    const name = projectName(root, project);
    expect(workspace.exists(`reports/spec-check/${root}/behavioral-check/report.json`), context).toBe(true);
    expect.soft(workspace.report(root, 'spec-check'), `${name} in ${context}`).toMatchObject({
      outcome: 'passed',
      features: [{ criteria: [{ status: 'passed' }, { status: 'passed' }] }],
    });
    expect.soft(workspace.report(root, 'behavioral-check'), `${name} in ${context}`).toMatchObject({
      outcome: 'failed',
      features: [
        {
          criteria: [
            { id: 'AC-1', verdict: 'killed', rule: 'evidence' },
            { id: 'AC-2', verdict: 'survived', rule: 'evidence' },
          ],
        },
      ],
    });
  }
  expect(workspace.git('status', '--porcelain')).toBe('');
  if (row.daemon) expect((await workspace.nx(['daemon'])).output).toContain('Process ID');
}

function replaceExample(workspace, root, files) {
  workspace.remove(posix.join(root, 'src/lib'));
  for (const [name, content] of Object.entries(files)) {
    const file = posix.join(root, name);
    workspace.write({ [file]: typeof content === 'function' ? content(workspace.read(file)) : content });
  }
}

/** Generators may upgrade what a row asked for, and then the row would show something else than it says. */
async function expectVersions(workspace, row) {
  const major = (name) => parseInt(workspace.json(`node_modules/${name}/package.json`).version);
  const node = await succeed(workspace.run('node', ['--print', 'parseInt(process.versions.node)']));
  const wanted = { nx: parseInt(row.nx), ...row.runners };
  expect(Object.fromEntries(Object.keys(wanted).map((name) => [name, major(name)]))).toEqual(wanted);
  expect(Number(node.stdout)).toBe(row.node);
}
