import build from './build.mjs';
import { run } from './process.mjs';

const CONFIGS = ['packages/nx-spec-check/vitest.engine.config.mjs', 'e2e/vitest.config.mjs'];

/** Runs the engine and e2e files that `npm test` leaves out, or those of them that match. */
export default function testLong(filters) {
  build();
  const lenient = filters.length > 0 ? ['--passWithNoTests'] : [];
  for (const config of CONFIGS)
    run('vitest', ['run', '--config', config, '--mode', 'long', ...lenient, ...filters]);
}
