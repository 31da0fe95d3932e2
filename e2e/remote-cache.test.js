import { dirname } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { startCacheServer } from './support/cache-server.js';
import { createWorkspace, nxWorkspace, succeed } from './support/index.js';

const FILES = {
  'SPEC.md': '# Prices\n\n- AC-1: Orders of 100 or more get 10 off.\n',
  'src/index.ts': 'export const discounted = (total: number) => (total >= 100 ? total - 10 : total);\n',
  'src/prices.spec.ts': `import { appendFileSync } from 'node:fs';
import { discounted } from './index.js';

it('AC-1: takes 10 off from 100', () => {
  appendFileSync(process.env.RUNS, process.env.NX_TASK_TARGET_TARGET + '\\n');
  expect([99, 100].map(discounted)).toEqual([99, 90]);
});
`,
};

/** A CI machine: a clone in a folder of its own, with an empty local cache. */
function machine(origin, folder, server) {
  const clone = origin.clone({ folder });
  clone.write({ '../runs': '' });
  Object.assign(clone.env, server.env, { RUNS: clone.path('../runs') });
  return clone;
}

const targetsThatRanTests = (clone) => [...new Set(clone.read('../runs').split('\n').filter(Boolean))];

function reports(clone) {
  const files = globSync('reports/**', { cwd: clone.root, dot: true }).sort();
  return Object.fromEntries(files.map((file) => [file, clone.read(file)]));
}

it('merges shards from different clones, and replays the result in another', async () => {
  const origin = await createWorkspace(nxWorkspace({ projects: { prices: { files: FILES } } }));
  await succeed(origin.nx(['generate', 'nx-spec-check:init', '--no-interactive']));
  const nxJson = origin.json('nx.json');
  const plugins = [nxJson.plugins[0], { plugin: 'nx-spec-check/plugin', options: { shards: 2 } }];
  origin.write({ 'nx.json': { ...nxJson, plugins } });
  origin.commit('Add the plugin');
  const server = await startCacheServer();
  const [first, second, third] = ['first', 'second clone', 'third'].map((name) =>
    machine(origin, name, server),
  );

  await succeed(first.nx(['run', 'prices:behavioral-check-shard-1']));
  expect(targetsThatRanTests(first)).toEqual(['spec-check', 'behavioral-check-shard-1']);

  await succeed(second.nx(['run-many', '--target=behavioral-check']));
  expect(targetsThatRanTests(second)).toEqual(['behavioral-check-shard-2']);
  expect(second.report('libs/prices', 'behavioral-check')).toMatchObject({
    outcome: 'passed',
    features: [{ criteria: [{ verdict: 'killed' }] }],
    mutation: { survived: 0, noCoverage: 0 },
  });

  const stored = server.entries.size;
  const { output } = await succeed(third.nx(['run-many', '--target=behavioral-check']));
  expect(output).toMatch(/prices:behavioral-check +\[remote cache\]/);
  expect(targetsThatRanTests(third)).toEqual([]);
  expect(server.entries.size).toBe(stored);
  expect(reports(third)).toEqual(reports(second));
  expect(JSON.stringify(reports(third))).not.toContain(dirname(dirname(second.root)));
  // Whether a report is current must not depend on the machine that wrote it.
  expect((await third.bin(['report'])).status).toBe(0);
});
