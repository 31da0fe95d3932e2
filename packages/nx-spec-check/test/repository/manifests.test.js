import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

// A git URL installs the repository root, so the root has to say all that the package says.
it('publishes the same package from the root and from its own folder', () => {
  const own = JSON.parse(read('../../package.json'));
  const root = JSON.parse(read('../../../../package.json').replaceAll('packages/nx-spec-check/', ''));
  expect(root).toEqual({
    ...own,
    files: [...own.files, 'package.json'],
    scripts: expect.objectContaining({ prepare: root.scripts.build }),
    devDependencies: expect.any(Object),
  });
});

it('records no registry address in the lockfile', () => {
  const { packages } = JSON.parse(read('../../../../package-lock.json'));
  expect(Object.keys(packages).filter((path) => 'resolved' in packages[path])).toEqual([]);
});
