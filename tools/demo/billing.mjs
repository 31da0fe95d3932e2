// The demo's library. Its tests are green, yet one is skipped, two are weak, and the code has a bug.
import { TOOLS } from '../../e2e/support/install.js';
import { nxWorkspace } from '../../e2e/support/layout.js';

export const SPEC = `# Billing

## Acceptance criteria

- AC-1: A total includes tax, rounded to the cent.
- AC-2: A refund never exceeds the charge.
- AC-3: An amount is shown with two decimals.
`;

const CODE = `export function total(cents: number, taxPercent: number): number {
  return Math.round(cents + (cents * taxPercent) / 100);
}

export function refund(requested: number, charged: number): number {
  return Math.min(requested, charged);
}

export function format(cents: number): string {
  return \`$\${Math.floor(cents / 100)}.\${cents % 100}\`;
}
`;

const TESTS = `import { format, refund, total } from './index.js';

it('AC-1: adds tax', () => {
  expect(total(1000, 20)).toBe(1200);
  expect(total(999, 7)).toBe(1069);
});

it('AC-2: caps a refund', () => {
  expect(refund(900, 500)).toBeDefined();
});

it.skip('AC-3: shows an amount', () => {
  expect(format(1205)).toContain('$');
});
`;

/** The workspace before anything is installed. */
export function billingFiles() {
  const tools = ['nx', '@nx/vitest', 'typescript', 'vite', 'vitest'].map((name) => [name, TOOLS[name]]);
  const billing = { files: { 'src/index.ts': CODE, 'src/billing.spec.ts': TESTS } };
  return {
    ...nxWorkspace({ projects: { billing } }),
    '.gitignore': 'node_modules\n.nx\n',
    'package.json': { name: 'shop', private: true, devDependencies: Object.fromEntries(tools) },
  };
}
