import { posix } from 'node:path';
import { visitNotIgnoredFiles, writeJson, type Tree } from '@nx/devkit';
import { isSpecPath } from '../../spec/locations.js';
import { CONFIG_NAMES } from '../../stryker/settings.js';
import type { ChosenProject } from './choose-projects.js';

const MUTATE = ['src/**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs,vue,svelte}', '!src/**/*.{spec,test,d}.*'];

/** Writes what the project lacks of a spec and a Stryker config. Gives the path of a new spec. */
export function addSpec(tree: Tree, project: ChosenProject): string | undefined {
  const { root, name, runner } = project;
  if (!tree.children(root).some((file) => CONFIG_NAMES.includes(file)))
    writeJson(tree, posix.join(root, 'stryker.config.json'), {
      testRunner: runner,
      mutate: tree.exists(posix.join(root, 'src')) ? MUTATE : undefined,
      thresholds: { break: 80 },
    });
  const path = posix.join(root, 'SPEC.md');
  if (tree.exists(path) || hasSpec(tree, project)) return undefined;
  tree.write(path, draft(name));
  return path;
}

/** A draft's AC-1 beside a real spec's would make every citation of it ambiguous. */
function hasSpec(tree: Tree, { root, others }: ChosenProject): boolean {
  const nested = others.filter((other) => root === '.' || other.startsWith(`${root}/`));
  let found = false;
  visitNotIgnoredFiles(tree, root, (file) => {
    const path = file.replaceAll('\\', '/');
    found ||= isSpecPath(path) && !nested.some((other) => path.startsWith(`${other}/`));
  });
  return found;
}

function draft(name: string): string {
  return `---
draft: true
---

# ${name}

This spec is a draft: it is reported, and never fails. Write your criteria in place of the example, put each ID in
the title of a test that proves it, and remove the three lines at the top.

## Acceptance criteria

- AC-1: An example. The total of an empty cart is zero.
`;
}
