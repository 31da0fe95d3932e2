import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeProject } from './project.js';

/** Each file has two versions that both pass the tests, and that give different matrices. */
const VERSIONS = {
  'src/tax.js': [
    `export const tax = (net) => net * 2;`,
    `\nexport const tax = (net) => (net < 0 ? 0 : net + net);`,
  ],
  'src/tax.test.js': [`expect(tax(3)).toBe(6)`, `expect(tax(3)).toBeGreaterThan(-1)`].map(
    (check) => `import { tax } from './tax.js';\nit('AC-1', () => { ${check}; });`,
  ),
  'src/test-helpers.js': [`expect(a).toBe(b);`, ``].map((body) => `export function same(a, b) { ${body} }`),
  'src/cases.json': ['[2, 5]', '[0, 1]'],
  '../shared/offset.js': ['export const offset = 1;', 'export const offset = 0;'],
};
const CONFIGS = {
  vitest: {
    'vitest.config.mjs': ['3', '0'].map(
      (step) => `export default { test: { globals: true, env: { STEP: '${step}' } } };`,
    ),
  },
  jest: {
    'jest.config.js': ['3', '0'].map(
      (step) => `process.env.STEP = '${step}'; module.exports = { transform: {} };`,
    ),
    '../shared/offset.js': ['exports.offset = 1;', 'exports.offset = 0;'],
  },
};

const FIXED = {
  'src/gross.js': `import { tax } from './tax.js';\nexport const gross = (net) => tax(net) + 1 + net * 0;`,
  'src/gross.test.js': `import { readFileSync } from 'node:fs';
    import { gross } from './gross.js';
    import { same } from './test-helpers.js';
    const [net, total] = JSON.parse(readFileSync('src/cases.json', 'utf8'));
    it('AC-2', () => { same(gross(net), total); });`,
  'src/shift.js': `import { offset } from '../../shared/offset.js';
    export const shift = (n, step) => n + offset + step;`,
  'src/shift.test.js': `import { appendFileSync } from 'node:fs';
    import { offset } from '../../shared/offset.js';
    import { shift } from './shift.js';
    it('AC-3', () => {
      appendFileSync(process.env.RUNS, '.');
      expect(shift(5, Number(process.env.STEP)) - offset - process.env.STEP).toBe(5);
    });`,
};

export function setUp(runner, onTestFinished, more = {}) {
  const versions = { ...VERSIONS, ...CONFIGS[runner] };
  const first = Object.entries(versions).map(([path, [text]]) => [path, text]);
  const project = makeProject(runner, { ...FIXED, ...Object.fromEntries(first), ...more });
  const { facts } = project;
  const runs = (facts.test.env.RUNS = join(facts.workspaceRoot, '.git'));
  Object.assign(facts, { dependencyRoots: ['shared'], projectRoots: ['lib', 'shared'] });
  onTestFinished(project.remove);
  const runsShift = async (work) => {
    writeFileSync(runs, '');
    return [await work(), readFileSync(runs, 'utf8') !== ''];
  };
  /** Also tells whether the test of `shift` had to run, for `spec-check` and for the mutants. */
  const check = async () => {
    const [traced, tracedShift] = await runsShift(() => project.trace({ incremental: true }));
    const [{ report }, ranShift] = await runsShift(() =>
      project.check({ traced, concurrency: 1, incremental: true }),
    );
    const { tests, faults } = traced.run;
    return { run: { tests, faults }, report, tracedShift, ranShift };
  };
  return { project, versions, check };
}
