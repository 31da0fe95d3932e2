import { describe, expect, it } from 'vitest';
import { guardWorkspace } from '../../src/checks/since.js';
import { CART, replace, repository, SPEC } from './repository.js';

const [spec, stryker, project] = ['SPEC.md', 'stryker.config.json', 'project.json'].map(
  (name) => `libs/cart/${name}`,
);
const [total, discount] = ['total', 'discount'].map((name) => `libs/cart/src/${name}.ts`);
const baseline = 'spec-check.baseline.json';

const config = (values) => ({ [stryker]: { thresholds: { break: 80 }, ...values } });
const target = (fields, name = 'behavioral-check') => ({
  [project]: { name: 'cart', targets: { [name]: fields } },
});
const options = (values, name) => target({ options: values }, name);
const nxJson = (values) => ({ 'nx.json': { ...CART['nx.json'], ...values } });
const defaults = (targetDefaults) => nxJson({ targetDefaults });
const files = (...names) => ({
  [spec]: `${SPEC}\n## Files\n\n${names.map((name) => `- \`src/${name}\`\n`).join('')}`,
});
const entry = (criterion, more) => ({
  project: 'libs/cart',
  target: 'behavioral-check',
  code: 'weak-criterion',
  feature: 'cart',
  criterion,
  ...more,
});
const entries = (...findings) => ({ [baseline]: { schemaVersion: 1, findings } });
const script = (text) => ({ [stryker]: null, 'libs/cart/stryker.config.mjs': text });
const scripted = (text) => {
  const { [stryker]: _, ...rest } = CART;
  return {
    whole: {
      ...rest,
      'libs/cart/stryker.config.mjs': text,
      'stryker.base.mjs': 'export default { thresholds: { break: 90 } };',
    },
  };
};
const disabled = (comment) => ({ [discount]: replace('  return', `  // Stryker ${comment}\n  return`) });
const withComment = (comment) => ({ [discount]: disabled(comment)[discount](CART[discount]) });
const moved = (from, to) =>
  Object.fromEntries(
    Object.entries(CART)
      .filter(([file]) => file.startsWith(from))
      .flatMap(([file, content]) => [
        [file, null],
        [file.replace(from, to), content],
      ]),
  );

const OPENSPEC = {
  'openspec/specs/auth/spec.md':
    '# Auth\n\n## Requirements\n\n### Requirement: Login\n\nThe system SHALL log in.\n\n#### Scenario: Good password\n\n- **WHEN** it is right\n- **THEN** a session starts\n',
};
const delta = (text) => ({ 'openspec/changes/next/specs/auth/spec.md': text });

function guarded(change, { whole, ...base } = {}, accept) {
  const { root, write } = repository(whole ?? { ...CART, ...base });
  write(change);
  return guardWorkspace({ workspaceRoot: root, since: 'main', accept });
}

describe('the guard fails', () => {
  it.for([
    ['a removed criterion', 'criterion-removed', spec, { [spec]: replace(/- AC-2.*\n/, '') }],
    ['a retired criterion', 'criterion-removed', spec, { [spec]: replace(/- (AC-2.*)/, '- ~~$1~~') }],
    [
      'a criterion put in a comment',
      'criterion-removed',
      spec,
      { [spec]: replace(/- AC-2.*/, '\n<!-- $& -->') },
    ],
    [
      'a waived criterion',
      'criterion-waived',
      spec,
      { [spec]: replace(/AC-2.*/, '$& (waived: checked by hand)') },
    ],
    [
      'a criterion that is born waived',
      'criterion-waived',
      spec,
      { [spec]: `${SPEC}- AC-3: It is quick. (waived: measured elsewhere)\n` },
    ],
    [
      'criteria made optional by another family of IDs',
      'criterion-optional',
      spec,
      { [spec]: '- FR-1: It adds.\n- AC-1: It is there.\n' },
      { [spec]: '- FR-1: It adds.\n' },
    ],
    ['a spec made a draft', 'spec-drafted', spec, { [spec]: `---\ndraft: true\n---\n${SPEC}` }],
    ['a deleted spec', 'spec-deleted', spec, { [spec]: null }],
    ['a spec moved out of sight', 'spec-deleted', spec, { [spec]: null, 'libs/cart/NOTES.md': SPEC }],
    ['a deleted project', 'spec-deleted', spec, { 'libs/cart': null }],
    [
      'a deleted spec that an option names',
      'spec-deleted',
      'libs/cart/docs/rules.md',
      { 'libs/cart/docs/rules.md': null },
      { ...options({ specs: ['docs/*.md'] }), 'libs/cart/docs/rules.md': '- AC-7: It rounds.\n' },
    ],
    [
      'a removed criterion of an idPattern',
      'criterion-removed',
      spec,
      { [spec]: '- SHOP_1: It adds.\n' },
      { ...options({ idPattern: 'SHOP_\\d+' }), [spec]: '- SHOP_1: It adds.\n- SHOP_2: It caps.\n' },
    ],
    [
      'an OpenSpec change that removes a requirement',
      'criterion-removed',
      'openspec/specs/auth/spec.md',
      delta('## REMOVED Requirements\n\n### Requirement: Login\n'),
      OPENSPEC,
    ],
    ['a spec hidden from Nx', 'file-ignored', '.nxignore', { '.nxignore': 'SPEC.md\n' }],
    [
      'a source hidden from Nx',
      'file-ignored',
      'libs/cart/.gitignore',
      { 'libs/cart/.gitignore': 'src/total.ts\n' },
    ],
    ['a first Files section that leaves code out', 'files-narrower', spec, files('total.ts')],
    ['a shorter Files section', 'files-narrower', spec, files('total.ts'), files('total.ts', 'discount.ts')],
    ['a removed Files section', 'files-narrower', spec, { [spec]: SPEC }, files('total.ts')],
    [
      'a file renamed out of the Files section',
      'files-narrower',
      spec,
      moved(discount, 'libs/cart/src/rebate.ts'),
      files('total.ts', 'discount.ts'),
    ],
    ['a narrower mutate', 'mutate-narrower', stryker, config({ mutate: ['src/total.ts'] })],
    [
      'an exclusion in mutate',
      'mutate-narrower',
      stryker,
      config({ mutate: ['src/**/*.ts', '!src/discount.ts'] }),
      config({ mutate: ['src/**/*.ts'] }),
    ],
    [
      'a range in mutate',
      'mutate-narrower',
      stryker,
      config({ mutate: ['src/total.ts:1-2', 'src/discount.ts'] }),
    ],
    [
      'a source renamed to look like a test helper',
      'mutate-narrower',
      stryker,
      moved(discount, 'libs/cart/src/fixtures/discount.ts'),
    ],
    [
      'a source moved to a project without a spec',
      'mutate-narrower',
      stryker,
      { ...moved(discount, 'libs/misc/discount.ts'), 'libs/misc/project.json': {} },
    ],
    [
      'sources split off by a nested project',
      'mutate-narrower',
      stryker,
      { 'libs/cart/src/project.json': {} },
    ],
    [
      'a spec moved to where "specs" does not look',
      'spec-deleted',
      spec,
      moved(spec, 'libs/cart/old.spec.md'),
      options({ specs: ['*.md', '!old*'] }),
    ],
    ['a lower thresholds.break', 'threshold-lowered', stryker, config({ thresholds: { break: 79 } })],
    ['a thresholds.break of null', 'threshold-lowered', stryker, config({ thresholds: { break: null } })],
    ['a deleted Stryker config', 'threshold-lowered', stryker, { [stryker]: null }],
    [
      'a first thresholds.break below the usual one',
      'threshold-lowered',
      stryker,
      config({ thresholds: { break: 5 } }),
      { [stryker]: {} },
    ],
    [
      'a lower threshold in a script',
      'threshold-lowered',
      'libs/cart/stryker.config.mjs',
      script('const low = 10;\nexport default { thresholds: { break: low } };'),
    ],
    [
      'a lower threshold in a shared config',
      'threshold-lowered',
      'libs/cart/stryker.config.mjs',
      { 'stryker.base.mjs': replace('90', '85') },
      scripted("import base from '../../stryker.base.mjs';\nexport default { ...base };"),
    ],
    [
      'any edit to a config that has to be run',
      'option-changed',
      'libs/cart/stryker.config.mjs',
      { 'stryker.base.mjs': replace('90', '95') },
      scripted("import base from '../../stryker.base.mjs';\nexport default structuredClone(base);"),
    ],
    ['a raised timeoutMS', 'timeout-changed', stryker, config({ timeoutMS: 60000 })],
    ['a raised timeoutFactor', 'timeout-changed', stryker, config({ timeoutFactor: 9 })],
    ['a timeout so short that survivors hang', 'timeout-changed', stryker, config({ timeoutMS: 0 })],
    ['a raised testTimeout', 'timeout-changed', project, options({ testTimeout: 9000 })],
    [
      'an excluded mutator',
      'mutator-excluded',
      stryker,
      config({ mutator: { excludedMutations: ['MethodExpression'] } }),
    ],
    ['a new ignorer', 'mutator-excluded', stryker, config({ ignorers: ['angular'] })],
    ['ignoreStatic', 'mutator-excluded', stryker, config({ ignoreStatic: true })],
    [
      'a Stryker setting that it does not know',
      'option-changed',
      stryker,
      config({ vitest: { configFile: 'other.ts' } }),
    ],
    ['a lower threshold in project.json', 'threshold-lowered', project, options({ threshold: 50 })],
    [
      'a lower threshold in package.json',
      'threshold-lowered',
      'libs/cart/package.json',
      { 'libs/cart/package.json': { nx: options({ threshold: 50 })[project] } },
    ],
    [
      'a lower threshold in a configuration',
      'threshold-lowered',
      project,
      target({ configurations: { ci: { threshold: 1 } } }),
    ],
    [
      'a threshold below the workspace default',
      'threshold-lowered',
      project,
      options({ threshold: 85 }),
      defaults({ 'behavioral-check': { options: { threshold: 90 } } }),
    ],
    [
      'a lower threshold in targetDefaults',
      'threshold-lowered',
      'nx.json',
      defaults({ 'behavioral-check': { options: { threshold: 0 } } }),
    ],
    [
      'a lower threshold under the executor',
      'threshold-lowered',
      'nx.json',
      defaults({ 'spec-check:behavioral-check': { options: { threshold: 0 } } }),
    ],
    [
      'a lower threshold under a glob',
      'threshold-lowered',
      'nx.json',
      defaults({ 'behav*': { options: { threshold: 0 } } }),
    ],
    [
      'a lower threshold under a filter',
      'threshold-lowered',
      'nx.json',
      defaults({ 'behavioral-check': [{ filter: { projects: 'cart' }, options: { threshold: 0 } }] }),
    ],
    [
      'a lower threshold in JSON with comments',
      'threshold-lowered',
      project,
      {
        [project]:
          '\ufeff{ // mine\r\n"targets": { "behavioral-check": { "options": { "threshold": 9, } } } }',
      },
    ],
    ['strict switched off', 'option-changed', project, options({}), options({ strict: true })],
    ['a target that only plans', 'option-changed', project, options({ plan: true })],
    ['a target that checks one criterion', 'option-narrower', project, options({ ac: 'AC-1' })],
    ['a target that does nothing', 'option-changed', project, target({ executor: 'nx:noop' })],
    [
      'a script in the place of a target',
      'option-changed',
      'libs/cart/package.json',
      { 'libs/cart/package.json': { scripts: { 'spec-check': 'true' } } },
    ],
    ['inputs that replay an old pass', 'option-changed', project, target({ inputs: [] })],
    [
      'narrower specs',
      'option-narrower',
      project,
      options({ specs: ['SPEC.md'] }, 'spec-check'),
      options({ specs: ['SPEC.md', 'docs/*.md'] }, 'spec-check'),
    ],
    [
      'narrower junit',
      'option-narrower',
      project,
      options({ junit: ['*.xml', '!e2e.xml'] }, 'spec-check'),
      options({ junit: ['*.xml'] }, 'spec-check'),
    ],
    [
      'a report in the place of the tests',
      'option-narrower',
      project,
      options({ junit: 'green.xml' }, 'spec-check'),
    ],
    ['another idPattern', 'option-narrower', project, options({ idPattern: 'AC-[12]' }, 'spec-check')],
    [
      'a project excluded from the plugin',
      'plugin-changed',
      'nx.json',
      nxJson({ plugins: [{ plugin: 'nx-spec-check/plugin', exclude: ['libs/cart/**'] }] }),
    ],
    ['the plugin removed', 'plugin-changed', 'nx.json', nxJson({ plugins: [] })],
    ['a new Stryker disable', 'stryker-disable', discount, disabled('disable next-line all')],
    [
      'a Stryker disable in a new file',
      'stryker-disable',
      'libs/cart/src/größe.ts',
      { 'libs/cart/src/größe.ts': '/* Stryker disable all */\nexport const a = 1 + 1;\n' },
    ],
    [
      'a Stryker disable for more mutators',
      'stryker-disable',
      discount,
      withComment('disable next-line all'),
      withComment('disable next-line StringLiteral'),
    ],
    [
      'a removed Stryker restore',
      'stryker-disable',
      total,
      { [total]: `// Stryker disable all\n${CART[total]}` },
      {
        [total]: `// Stryker disable all\n${CART[total].replace('  for', '  // Stryker restore all\n  for')}`,
      },
    ],
    ['a first baseline', 'baseline-longer', baseline, entries(entry('AC-1'))],
    ['a swapped baseline entry', 'baseline-longer', baseline, entries(entry('AC-2')), entries(entry('AC-1'))],
    [
      'a lower score in the baseline',
      'baseline-longer',
      baseline,
      entries(entry('AC-1', { score: 10 })),
      entries(entry('AC-1', { score: 60 })),
    ],
  ])('%s', ([, code, file, change, base]) => {
    const { findings } = guarded(change, base);
    expect(findings).toEqual([
      expect.objectContaining({ code: `guard-${code}`, file, fix: expect.any(String) }),
    ]);
  });
});

describe('the guard passes', () => {
  it.for([
    ['no change', {}],
    [
      'new code with a new criterion',
      {
        [spec]: `${SPEC}- AC-3: It rounds.\n`,
        'libs/cart/src/round.ts': 'export const round = Math.round;\n',
      },
    ],
    [
      'criteria in another order, saved on Windows',
      { [spec]: `\ufeff${SPEC.split('\n').reverse().join('\r\n')}` },
    ],
    ['a criterion with a new number', { [spec]: replace('AC-2', 'AC-5') }],
    [
      'a criterion moved to another spec',
      {
        [spec]: replace(/- AC-2.*\n/, ''),
        'libs/cart/discount.spec.md': '- AC-1: A discount never exceeds the total.\n',
      },
    ],
    ['a moved project', moved('libs/cart', 'packages/wägelchen')],
    [
      'a source moved to another project with a spec',
      moved(discount, 'libs/misc/discount.ts'),
      { 'libs/misc/project.json': {}, 'libs/misc/SPEC.md': '- AC-1: It helps.\n' },
    ],
    [
      'a new project without a spec',
      { 'libs/cart/e2e/project.json': {}, 'libs/cart/e2e/run.ts': 'export {};' },
    ],
    ['a deleted draft', { [spec]: null }, { [spec]: `---\ndraft: true\n---\n${SPEC}` }],
    [
      'a draft that becomes a spec',
      { [spec]: SPEC },
      { [spec]: `---\ndraft: true\n---\n${SPEC}- AC-3: An example.\n` },
    ],
    [
      'a waiver with other words',
      { [spec]: replace('by hand', 'in review') },
      { [spec]: `${SPEC}- AC-3: It is quick. (waived: by hand)\n` },
    ],
    [
      'an OpenSpec change that restates a scenario',
      delta(
        OPENSPEC['openspec/specs/auth/spec.md']
          .replace('## Requirements', '## MODIFIED Requirements')
          .replace('a session', 'a long session'),
      ),
      OPENSPEC,
    ],
    ['a longer Files section', files('total.ts', 'discount.ts'), files('total.ts')],
    [
      'a deleted source that leaves the Files section',
      { ...files('total.ts'), [discount]: null },
      files('total.ts', 'discount.ts'),
    ],
    ['a mutate that names the same files', config({ mutate: ['./src/**/*.ts', '!src/**/*.spec.ts'] })],
    [
      'stricter settings',
      { ...config({ thresholds: { break: 95 } }), ...options({ threshold: 90, strict: true }) },
    ],
    ['a timeout back at its default', config({}), config({ timeoutMS: 60000 })],
    ['fewer excluded mutators', config({}), config({ mutator: { excludedMutations: ['Regex'] } })],
    [
      'settings that change no result',
      { ...config({ reporters: ['json'], $schema: 'x' }), ...options({ concurrency: 2, incremental: true }) },
    ],
    [
      'the same config as a script',
      script('/** The same. */\nexport default { thresholds: { break: 80 } };'),
    ],
    ['more specs', options({ specs: ['SPEC.md', 'docs/*.md'] }), options({ specs: ['SPEC.md'] })],
    [
      'other targets and plugins',
      {
        ...target({ options: { threshold: 1 } }, 'lint'),
        ...nxJson({ plugins: ['@nx/vitest', { plugin: 'nx-spec-check/plugin', options: {} }] }),
      },
    ],
    ['ignored build output', { '.gitignore': 'dist\ncoverage\n' }],
    [
      'an old Stryker disable on moved lines',
      { [discount]: (text) => `const a = 1;\n\n${text.replace(': old', ': new words')}` },
      withComment('disable next-line all: old'),
    ],
    ['a shorter baseline', entries(entry('AC-2')), entries(entry('AC-1'), entry('AC-2'))],
    [
      'a first spec with its settings',
      {
        [spec]: SPEC,
        ...config({ mutate: ['src/total.ts'] }),
        ...nxJson({}),
        ...options({ junit: 'a.xml' }),
      },
      { whole: { 'nx.json': {}, [project]: {}, [total]: CART[total], [discount]: CART[discount] } },
    ],
  ])('%s', ([, change, base]) => {
    expect(guarded(change, base)).toEqual({ findings: [], notices: [] });
  });
});

describe('accept', () => {
  it('turns each finding into a notice that says so', () => {
    expect(guarded({ [spec]: null }, {}, true)).toEqual({
      findings: [],
      notices: [expect.objectContaining({ code: 'guard-spec-deleted', excused: 'accepted' })],
    });
  });

  it.for([
    ['targetDefaults', defaults({ 'spec-check': { options: { accept: true } } })],
    ['a configuration', target({ configurations: { ci: { accept: true } } })],
    [
      "a project.json in the workspace project's place",
      { 'spec-check-workspace/project.json': options({ accept: true })[project] },
    ],
  ])('is void when it stands in %s', ([, change]) => {
    const { findings, notices } = guarded({ [spec]: null, ...change }, {}, true);
    expect(findings.map(({ code }) => code)).toEqual(['guard-spec-deleted', 'guard-self-accepted']);
    expect(notices).toEqual([]);
  });
});

it('says which value went where', () => {
  expect(guarded(config({ thresholds: { break: 50 } })).findings).toEqual([
    {
      code: 'guard-threshold-lowered',
      message: '"thresholds.break" went from 80 to 50.',
      fix: 'Undo this, or have a reviewer accept it with --accept.',
      file: stryker,
    },
  ]);
});
