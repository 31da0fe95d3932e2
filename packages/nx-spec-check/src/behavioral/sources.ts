import { posix } from 'node:path';
import { isTestCode } from './test-code.js';

const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte)$/;
const NO_SOURCE = /(?:^|\/)\.|\.d\.[cm]?ts$|^[^/]*\.(?:config|conf|preset|workspace)\.[^/]+$/;
export const BUILT_FOLDERS = ['dist', 'build', 'out-tsc', 'coverage', 'test-output', 'tmp', 'reports'];

/** Whether a file of a project is mutated when the Stryker config has no `mutate`, for the run and the guard alike. */
export function isSource(root: string, path: string): boolean {
  const inner = posix.relative(`/${root}`, `/${path}`);
  const isBuilt = BUILT_FOLDERS.some((folder) => inner.startsWith(`${folder}/`));
  return SCRIPT.test(inner) && !isTestCode(inner) && !NO_SOURCE.test(inner) && !isBuilt;
}
