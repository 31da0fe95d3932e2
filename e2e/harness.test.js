import { expect, it } from 'vitest';
import { createWorkspace, nxWorkspace } from './support/index.js';

const user = (runner) => ({
  runner,
  dependsOn: ['one'],
  files: {
    'src/index.ts': "import { one } from '@acme/one';\nexport const two = one + one;\n",
    'src/index.spec.ts': "import { two } from './index.js';\nit('adds', () => expect(two).toBe(2));\n",
  },
});

it.each(['paths', 'workspaces'])('runs Vitest and Jest in the %s layout', async (layout) => {
  const one = { files: { 'src/index.ts': 'export const one = 1;\n' } };
  const projects = { one, a: user('vitest'), b: user('jest') };
  const workspace = await createWorkspace(nxWorkspace({ layout, projects }), { installAs: 'spec-check' });
  const { status, output } = await workspace.nx(['run-many', '-t', 'test', '-p', 'a,b']);
  expect(status, output).toBe(0);
  expect(output).toContain('for 2 projects');
});
