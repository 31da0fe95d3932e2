import { expect, it } from 'vitest';
import { codes, money, runTasks, verdicts, withPlugin } from './main-job-projects.js';
import { createWorkspace, nxWorkspace } from './support/index.js';

const WHOLE = 'spec-check-workspace';
const SPEC = `# Feature Specification: Checkout

## Requirements

### Functional Requirements

- **FR-001**: The system MUST show prices in cents.
- **FR-002**: The system MUST take a discount off.
`;

const library = (runner, source, test) => ({
  runner,
  files: { 'src/index.ts': source, 'src/index.spec.ts': test },
});

it('gives one verdict for each criterion of a spec whose tests live in two projects', async () => {
  const projects = {
    money: library(
      'vitest',
      money().files['src/index.ts'],
      "import { cents } from './index.js';\nit('FR-001 converts', () => expect(cents(3)).toBeDefined());\n",
    ),
    shop: library(
      'jest',
      `import { cents } from '@acme/money';
export function price(euros: number) { return cents(euros); }
export function discounted(amount: number) { return amount - 2; }
`,
      `import { discounted, price } from './index';
it('FR-001 prices', () => expect(price(3)).toBe(300));
it('discounts', () => expect(discounted(9)).toBe(7));
`,
    ),
  };
  const files = { 'specs/001-checkout/spec.md': SPEC, 'specs/001-checkout/tasks.md': '- FR-009 Later\n' };
  const workspace = await createWorkspace(withPlugin(nxWorkspace({ projects, files })));
  const check = (...args) =>
    runTasks(workspace, [
      'affected',
      '-t',
      'behavioral-check',
      '--files=specs/001-checkout/spec.md',
      ...args,
    ]);
  const merged = (target) => workspace.report(WHOLE, target);

  const untested = await check();
  expect(untested.status, untested.output).toBe(1);
  expect(verdicts(merged('spec-check')), untested.output).toEqual({
    'FR-001': 'passed',
    'FR-002': 'untested',
  });
  expect(merged('spec-check').features[0].criteria[0].tests).toHaveLength(2);

  workspace.edit('libs/shop/src/index.spec.ts', "'discounts'", "'FR-002 discounts'");
  workspace.write({ 'specs/001-checkout/tasks.md': '- FR-009 Done\n' });
  const weak = await check();
  expect(weak.cached, weak.output).toEqual(['money:behavioral-check', 'money:spec-check']);
  expect(verdicts(merged('behavioral-check')), weak.output).toEqual({
    'FR-001': 'survived',
    'FR-002': 'killed',
  });
  expect(weak.status).toBe(1);
  expect(merged('behavioral-check').notices).toEqual([]);

  // The shop's test kills what the library's own test misses.
  const across = await check('--mutateDependencies');
  expect(across.status, across.output).toBe(0);
  expect(verdicts(merged('behavioral-check'))).toEqual({ 'FR-001': 'killed', 'FR-002': 'killed' });

  workspace.saveDuring('behavioral-check', 'libs/money/src/index.spec.ts', 'libs/money/src/index.ts');
  await check();
  expect((await workspace.bin(['report'])).stdout).toContain(`${WHOLE}/behavioral-check is out of date`);

  workspace.edit('libs/shop/src/index.spec.ts', 'toBe(7)', 'toBeDefined()');
  await runTasks(workspace, ['run', `${WHOLE}:behavioral-check`, '--excludeTaskDependencies']);
  expect(codes(merged('behavioral-check'))).toEqual(['missing-part']);
});
