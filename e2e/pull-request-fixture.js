import { createWorkspace, nxWorkspace } from './support/index.js';

export const [SPEC, SOURCE, TESTS, HELPER, STRYKER, PROJECT] = [
  ...['SPEC.md', 'src/index.ts', 'src/index.spec.ts', 'src/test-helpers.ts'],
  ...['stryker.config.json', 'project.json'],
].map((file) => `libs/billing/${file}`);

export const BILLING = {
  'SPEC.md': '# Billing\n\n- AC-1: Totals include tax.\n- AC-2: Refunds never exceed the charge.\n',
  'stryker.config.json': { thresholds: { break: 80 } },
  'src/index.ts': `export function total(net: number, rate: number) {
  return net + net * rate;
}

export function refund(amount: number, charged: number) {
  return Math.min(amount, charged);
}
`,
  'src/currency.ts': "export const CURRENCY = 'EUR';\n",
  'src/test-helpers.ts':
    'export const expectAmount = (actual: number, amount: number) => expect(actual).toBe(amount);\n',
  'src/index.spec.ts': `import { refund, total } from './index.js';
import { expectAmount } from './test-helpers.js';

it('AC-1: adds the tax', () => {
  expectAmount(total(200, 0.25), 250);
});

it('AC-2: caps a refund', () => {
  expect(refund(900, 500)).toBe(500);
});
`,
};

/** A workspace with the plugin on `main`, and a branch checked out. */
export async function onBranch(projects = { billing: { files: BILLING } }) {
  const files = nxWorkspace({ projects });
  files['nx.json'].plugins.push('nx-spec-check/plugin');
  const workspace = await createWorkspace({
    ...files,
    '.gitignore': 'node_modules\n.nx\nreports/spec-check\n',
  });
  workspace.git('switch', '--quiet', '--create', 'change');
  return workspace;
}

/** Back to `main`, on the branch. Old reports go too. */
export function startOver(workspace) {
  workspace.git('reset', '--quiet', '--hard', 'main');
  workspace.git('clean', '--quiet', '--force', '-d');
  workspace.remove('reports');
}

export function affected(workspace, { target = 'behavioral-check', args = [], env } = {}) {
  return workspace.nx(['affected', '-t', target, '--base=main', '--since=main', ...args], { env });
}

export const codes = (findings) => findings.map(({ code }) => code);
export const verdicts = ({ features }) =>
  features.flatMap(({ criteria }) => criteria.map(({ verdict }) => verdict));
