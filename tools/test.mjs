import { dirname } from 'node:path';
import build from './build.mjs';
import { installChromium } from './chromium.mjs';
import { packageRoot, run, ToolError } from './process.mjs';

const UNIT = ['run', '--config', 'packages/nx-spec-check/vitest.config.mjs'];
const ENGINE = ['run', '--config', 'packages/nx-spec-check/vitest.engine.config.mjs'];
const E2E = ['run', '--config', 'e2e/vitest.config.mjs'];
const NO_DAEMON = { ...process.env, NX_DAEMON: 'false' };

/** In the order that they run. Each takes filters for its test files. */
const STEPS = {
  lint() {
    run('prettier', ['--check', '--cache', '--cache-location', 'tmp/prettier', '--log-level', 'warn', '.']);
    // Nx's lint rules skip themselves unless a project graph is cached.
    run('nx', ['show', 'projects'], {
      env: NO_DAEMON,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    run('eslint', ['--max-warnings', '0', '.']);
    run('depcruise', ['packages/nx-spec-check/src']);
  },
  unit(filters) {
    installChromium();
    run('vitest', [...UNIT, ...filters]);
  },
  engine(filters) {
    installChromium();
    run('vitest', [...ENGINE, ...filters]);
  },
  self() {
    // Nx looks for the executors by the package's name, and the package is not installed in its own repository.
    const env = { ...NO_DAEMON, NODE_PATH: dirname(packageRoot) };
    run('nx', ['run', 'nx-spec-check:behavioral-check', '--skip-nx-cache'], { env });
  },
  e2e: (filters) => run('vitest', [...E2E, ...filters]),
};

/** `npm test` runs every step; `npm test -- e2e cache` runs one step on the files that match. */
export default function test([step, ...filters]) {
  if (step !== undefined && !Object.hasOwn(STEPS, step)) {
    throw new ToolError(`There is no step named ${step}. Choose from: ${Object.keys(STEPS).join(', ')}`, 2);
  }
  build();
  for (const name of step === undefined ? Object.keys(STEPS) : [step]) {
    const start = Date.now();
    console.log(`\n== ${name}`);
    STEPS[name](filters);
    console.log(`== ${name} passed in ${Math.round((Date.now() - start) / 1000)} s`);
  }
}
