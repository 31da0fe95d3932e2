import { run } from './process.mjs';

/** Runs the e2e files that `npm test` leaves out, or those of them that match. */
export default function testLong(filters) {
  run('vitest', ['run', '--config', 'e2e/vitest.config.mjs', '--mode', 'long', ...filters]);
}
