import { runInNewContext } from 'node:vm';
import { createTree } from '@nx/devkit/testing';
import { expect, it } from 'vitest';
import { stubFile } from '../../src/generators/test-stubs/stub-file.js';
import { stubsFor } from '../../src/generators/test-stubs/stub-text.js';
import { parseSpecs } from '../../src/spec/parse-specs.js';
import { trace } from '../../src/trace/trace.js';

const scenario = (requirement, name) =>
  `### Requirement: ${requirement}\n\nIt SHALL.\n\n#### Scenario: ${name}\n\n- **THEN** it works\n\n`;

it.for([
  [
    'free-form',
    'SPEC.md',
    '- AC-1: 2 rows, "quoted" \\ `${x}`\n- AC-2: Unlike AC-1 or AC-9.\n- AC-3: 3 is */ odd\n',
  ],
  ['an idPattern', 'SPEC.md', '- SHOP_1: It adds.\n- SHOP_2: Unlike SHOP_1.\n', 'SHOP_\\d+'],
  [
    'Kiro',
    '.kiro/specs/cart/requirements.md',
    '### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a THEN b\n2. 1.1 is slower\n',
  ],
  [
    'OpenSpec',
    'openspec/specs/auth/spec.md',
    `## Requirements\n\n${scenario('Login', 'Success')}${scenario('Logout', 'Success')}`,
  ],
])('writes stubs that each cite one criterion of %s', ([, path, text, idPattern]) => {
  const specs = parseSpecs(
    [
      { path, text },
      { path: 'other.spec.md', text: '- AC-1: Another.\n' },
    ],
    { idPattern },
  );
  const [feature] = specs.features;
  const tests = [];
  runInNewContext(stubsFor(feature, feature.criteria, text).join('\n'), {
    it: { todo: (title) => tests.push({ titles: [title], status: 'todo' }) },
  });
  const { manifest } = trace(specs, { tests, faults: [] });
  expect(feature.criteria.length).toBeGreaterThan(1);
  expect(manifest.tests.map(({ cites }) => cites)).toEqual(
    feature.criteria.map(({ id }) => [{ feature: feature.id, id }]),
  );
});

it.for([
  [
    { 'vitest.config.mts': '', 'tsconfig.json': '' },
    'src/cart.criteria.spec.ts',
    "import { it } from 'vitest';\n\n",
  ],
  [{ 'jest.config.js': '', 'test/a.test.js': "it('a')" }, 'test/cart.criteria.test.js', ''],
  [
    { 'a.test.cjs': "const { it } = require('@jest/globals');" },
    'cart.criteria.test.cjs',
    "const { it } = require('@jest/globals');\n\n",
  ],
  [{ 'e2e/a.spec.ts': '', 'src/known.test.tsx': '' }, 'src/cart.criteria.test.tsx', ''],
])('follows the ways of a project with %j', ([files, path, opening]) => {
  const tree = createTree();
  for (const [file, text] of Object.entries(files)) tree.write(`lib/${file}`, text);
  expect(stubFile(tree, 'lib', 'cart', ['lib/src/known.test.tsx'])).toEqual({ path: `lib/${path}`, opening });
});
