import type { Config } from '@jest/types';
import { load } from './load.js';

/** As a docblock names them, and as a config has resolved them. */
const JESTS_OWN =
  /^(?:jest-environment-)?(?:node|jsdom)$|node_modules[\\/]jest-environment-(?:node|jsdom)[\\/]build[\\/]index\.js$/;

/** Any but `node` and `jsdom` can set timers and write files before a job's runtime is there to see it. */
export function hasCustomEnvironment({ testEnvironment }: Config.ProjectConfig, testSource: string): boolean {
  const { extract, parse } = load(
    '@jest/core',
    'jest-runner',
    'jest-docblock',
  ) as typeof import('jest-docblock');
  return !JESTS_OWN.test(String(parse(extract(testSource))['jest-environment'] ?? testEnvironment));
}
