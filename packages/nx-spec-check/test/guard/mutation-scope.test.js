import { expect, it } from 'vitest';
import { mutationScope } from '../../src/checks/measure-config.js';
import { mutatedParts } from '../../src/guard/mutation-scope.js';
import { repository } from './repository.js';

const FILES = [
  ...['src/a.ts', 'src/deep/b.tsx', 'src/c.vue', 'src/a.spec.ts', 'src/test-setup.ts', 'src/fixtures/d.ts'],
  ...['src/types.d.ts', 'src/page.html', 'src/.hidden/e.ts', 'vite.config.ts', 'dist/a.js', 'main.js'],
].map((file) => `lib/${file}`);

it.for([
  [undefined],
  [['src/**/*.{ts,tsx}', '!src/**/*.{spec,test,d}.*']],
  [['./src/**', '!src/deep/**', 'src/deep/b.tsx:1-2']],
  [['src/fixtures/*.ts', 'dist/*.js']],
])('knows without a disk what a run mutates with %j', async ([mutate]) => {
  const { root } = repository(Object.fromEntries(FILES.map((file) => [file, ''])));
  const project = { workspaceRoot: root, root: 'lib', projectRoots: ['lib'], dependencyRoots: [] };
  const run = await mutationScope(project, { features: [{ files: [] }], tests: [] }, { mutate });
  const partsOf = mutatedParts('lib', mutate);
  expect(run.length).toBeGreaterThan(1);
  expect(FILES.flatMap((file) => partsOf(file).map((range) => file + range)).sort()).toEqual(run);
});
