// The demo's library. Its tests are green, yet one is skipped, two are weak, and the code has a bug.

export const SPEC = `# Billing

## Acceptance criteria

- AC-1: A total includes tax, rounded to the cent.
- AC-2: A refund never exceeds the charge.
- AC-3: An amount is shown with two decimals.
`;

export const CODE = `export function total(cents: number, taxPercent: number): number {
  return Math.round(cents + (cents * taxPercent) / 100);
}

export function refund(requested: number, charged: number): number {
  return Math.min(requested, charged);
}

export function format(cents: number): string {
  return \`$\${Math.floor(cents / 100)}.\${cents % 100}\`;
}
`;

export const TESTS = `import { format, refund, total } from './index.js';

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
