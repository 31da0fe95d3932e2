import { posix } from 'node:path';
import { visitNotIgnoredFiles, type Tree } from '@nx/devkit';
import { slug } from '../../spec/feature-name.js';

const TEST_FILE = /\.(?:spec|test)\.[cm]?[jt]sx?$/;
const RUNNER = /['"](vitest|@jest\/globals|node:test)['"]/;

/**
 * Where a feature's stubs go, and how that file opens. It follows a test of the project, if possible one that is
 * `known` to run, so that the runner finds it.
 */
export function stubFile(
  tree: Tree,
  root: string,
  feature: string,
  known: readonly string[],
): { path: string; opening: string } {
  const found: string[] = [];
  visitNotIgnoredFiles(tree, root, (path) => found.push(path.replaceAll('\\', '/')));
  const tests = found.filter((path) => TEST_FILE.test(path)).sort();
  const model = tests.find((path) => known.includes(path)) ?? tests[0];
  const hasFile = (pattern: RegExp) => tree.children(root).some((name) => pattern.test(name));
  const folder = model ? posix.dirname(model) : posix.join(root, 'src');
  const ending = (model && TEST_FILE.exec(model)?.[0]) ?? (hasFile(/^tsconfig/) ? '.spec.ts' : '.spec.js');
  const text = model && tree.read(model, 'utf8');
  const usesVitest = hasFile(/^vite(?:st)?\.config\./) && !hasFile(/^jest\.config\./);
  const runner = usesVitest ? 'vitest' : text && RUNNER.exec(text)?.[1];
  const required = runner !== 'vitest' && text?.includes('require(') && !/^import /m.test(text);
  const opening = required
    ? `const { it } = require('${runner}');\n\n`
    : `import { it } from '${runner}';\n\n`;
  return { path: posix.join(folder, `${slug(feature)}.criteria${ending}`), opening: runner ? opening : '' };
}
