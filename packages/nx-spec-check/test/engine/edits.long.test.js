import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { setUp } from './editable-project.js';
import { editFunctions } from './random-functions.js';

const seed = Number(process.env.SEED ?? 1);

/** A file has no text in the version in which it is absent. */
const MORE = {
  'src/extra.test.js': [
    undefined,
    `import { tax } from './tax.js';\nit('AC-3 too', () => { expect(tax(2)).toBe(4); });`,
  ],
  'src/spare.js': [undefined, 'export const spare = () => 1;'],
  'node_modules/sample/index.js': ['exports.net = 2;', 'exports.net = 0;'],
  '../package-lock.json': ['{}', '{ "version": "2" }'],
};

it.for(['vitest', 'jest'])(
  'under %s, incremental equals a cold run while files are edited, added, deleted and put back',
  async (runner, { onTestFinished }) => {
    const { project, versions, check } = setUp(runner, onTestFinished, {
      'src/sample.test.js': `import { net } from 'sample';
        import { tax } from './tax.js';
        it('AC-4', () => { expect(tax(net)).toBe(net + net); });`,
      'node_modules/sample/package.json': '{ "name": "sample" }',
    });
    const all = { ...versions, ...MORE };
    const current = new Map();
    const turn = (path) => {
      const version = current.get(path) === 0 ? 1 : 0;
      current.set(path, version);
      if (all[path][version] !== undefined) project.write(path, all[path][version]);
      else rmSync(join(project.facts.workspaceRoot, 'lib', path), { force: true });
    };
    Object.keys(all).forEach(turn);
    const twice = [...Object.keys(all), ...Object.keys(all)];
    const [edits] = await fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), {
      seed,
      numRuns: 1,
    });
    await check();
    for (const path of edits) {
      turn(path);
      const { run, report } = await check();
      const traced = await project.trace();
      expect(run, path).toEqual(traced.run);
      expect(run.faults, path).toEqual([]);
      expect(report, path).toEqual((await project.check({ traced, concurrency: 1 })).report);
    }
  },
);

it.for(['vitest', 'jest'])(
  'under %s, incremental equals a cold run while functions are edited',
  (runner, { onTestFinished }) => editFunctions(runner, { seed: seed + 1, edits: 15, onTestFinished }),
);
