import { beforeAll, expect, it } from 'vitest';
import { mergeShards } from '../../dist/behavioral/merge-matrices.js';
import { makeProject } from './project.js';

let project;
let traced;
let whole;

beforeAll(async () => {
  project = makeProject('vitest', {
    'src/price.js': `export const net = (unit, count) => unit * count;
      export const label = (sum) => (sum > 0 ? 'due ' + sum : 'free');
      export const unused = () => 1 + 1;`,
    'src/price.test.js': `import { label, net } from './price.js';
      it('AC-1', () => { expect(net(2, 3)).toBe(6); });
      it('AC-2', () => { expect(label(net(2, 3))).toContain('due'); });`,
    'src/other.js': `export function other() { return 2 - 1; }`,
    'src/other.test.js': `import { other } from './other.js';
      it('AC-3', () => { expect(other()).toBe(1); });`,
  });
  traced = await project.trace();
  whole = await project.check({ traced });
  return project.remove;
});

it('splits the mutants evenly, merges shards into the bytes of one run, and misses none', async () => {
  const shards = [];
  for (const index of [1, 2])
    shards.push((await project.check({ traced, shard: { index, count: 2 } })).matrix);
  const [one, two] = shards.map(
    ({ mutants }) => mutants.filter(({ state, reached }) => state === 'run' && reached.length > 0).length,
  );
  expect(Math.abs(one - two)).toBeLessThanOrEqual(1);
  expect(JSON.stringify(mergeShards(shards))).toBe(JSON.stringify(whole.matrix));
  expect(() => mergeShards(shards.slice(1))).toThrow('Shard 1 of 2 is missing.');
});

it('gives a selected criterion the verdict of a whole run', async () => {
  const feature = traced.manifest.features[0].id;
  const { criteria } = await project.check({ traced, selection: { criteria: [{ feature, id: 'AC-2' }] } });
  expect(criteria['AC-2']).toEqual(whole.criteria['AC-2']);
  expect([criteria['AC-1'].checked, criteria['AC-3'].checked]).toEqual([false, false]);
});

it('runs the mutants of a changed line, and the reach of a changed test file', async () => {
  const changes = { 'lib/src/price.js': [[1, 1]], 'lib/src/other.test.js': [[2, 2]] };
  const { report, criteria } = await project.check({ traced, selection: { criteria: [], changes } });
  const places = new Set(report.mutants.map(({ file, start }) => `${file}:${start.line}`));
  expect([...places]).toEqual(['lib/src/other.js:1', 'lib/src/price.js:1']);
  expect(criteria).toMatchObject({ 'AC-2': { checked: false }, 'AC-3': { verdict: 'killed' } });
});

it.for(['options.js', 'env.json'])(
  'runs every reach after a change to %s, which the config imports',
  async (name) => {
    project.write('tools/options.js', 'export const globals = true;');
    project.write('tools/env.json', '{}');
    project.write(
      'vitest.config.mjs',
      `import { globals } from './tools/options.js'; import env from './tools/env.json';
    export default { test: { globals, env } };`,
    );
    const changes = { [`lib/tools/${name}`]: [[1, 1]] };
    const { verdicts } = await project.check({ traced, selection: { criteria: [], changes } });
    expect(verdicts).toEqual(whole.verdicts);
  },
);
