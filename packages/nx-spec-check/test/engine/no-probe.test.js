import { beforeAll, describe, expect, it } from 'vitest';
import { CUSTOM_FILES } from './one-sum.js';
import { checkProject } from './project.js';

const project = (name) => ({ test: { name, globals: true, runner: './runner.mjs', env: { PLACE: name } } });

describe('Vitest with no probe, where two projects run each file', () => {
  let criteria, verdicts;
  beforeAll(async () => {
    ({ criteria, verdicts } = await checkProject('vitest', {
      ...CUSTOM_FILES,
      'vitest.config.mjs': `export default ${JSON.stringify({ test: { projects: ['a', 'b'].map(project) } })};`,
      'stryker.config.json': JSON.stringify({ mutate: ['src/*.js'] }),
      'src/yes.js': 'export const yes = true;',
      'src/no.js': 'export const no = false;',
      'test/yes.test.js': `import { yes } from '../src/yes.js';
        it.runIf(process.env.PLACE === 'b')('AC-1', () => { expect(yes).toBe(true); });`,
      'test/no.test.js': `import '../src/no.js';
        it('AC-2', () => {});
        it('AC-3', () => {});
        it('AC-3', () => {});`,
    }));
  });

  it('takes the runs of a test for one, also where a project skips it', () => {
    expect(verdicts).toMatchObject({ 'AC-1': 'killed', 'AC-2': 'survived' });
  });

  it('does not take two tests of one title for one', () => {
    expect(verdicts['AC-3']).toBe('inconclusive');
  });

  it('has a test reach only the module-level code that its file loads', () => {
    expect(criteria['AC-1'].cells).toMatchObject({ asserted: 1, unseen: 0 });
    expect(criteria['AC-2'].cells).toMatchObject({ asserted: 0, unseen: 1 });
  });
});
