// A project of one sum, under each way to run its tests.
import { checkProject } from './project.js';

export const PROBED = ['vitest', 'jest'];
export const ALL = [...PROBED, 'mocha'];
/** It gets no probe. */
export const CUSTOM = 'vitest with a custom runner';
export const CUSTOM_FILES = {
  'runner.mjs': `import * as vitest from 'vitest';
    const runners = 'vitest/runners';
    export default vitest.TestRunner ?? (await import(runners)).VitestTestRunner;`,
  'vitest.config.mjs': `export default { test: { globals: true, runner: './runner.mjs' } };`,
};

/** The mutants of `add` give `undefined` and -1. */
export async function cellsOf(way, tests, options) {
  const runner = way === CUSTOM ? 'vitest' : way;
  const { criteria } = await checkProject(
    runner,
    {
      ...(way === CUSTOM && CUSTOM_FILES),
      'src/add.js': 'export function add(a, b) { return a + b; }',
      'test/add.test.js': `import assert from 'node:assert';
        import fs from 'node:fs';
        import { add } from '../src/add.js';
        const [first, last] = [globalThis.beforeAll ?? before, globalThis.afterAll ?? after];
        ${tests}`,
    },
    { config: { testRunner: runner, timeoutMS: 1000 }, concurrency: 1, ...options },
  );
  return Object.values(criteria).map(({ cells }) => cells);
}

export const asserted = (cells) => cells.map((each) => each.asserted);
