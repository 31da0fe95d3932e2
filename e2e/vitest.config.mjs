import { defineConfig } from 'vitest/config';

/** With these, `npm test` would take over 25 minutes on two cores. `npm run test:long` runs them. */
const LONG = ['faults', 'packaging', 'pull-request', 'remote-cache', 'root-spec', 'shards'].map(
  (name) => `${name}.test.js`,
);

export default defineConfig(({ mode }) => ({
  root: import.meta.dirname,
  test: {
    ...(mode === 'long' ? { include: LONG } : { include: ['*.test.js'], exclude: LONG }),
    globalSetup: 'support/global-setup.js',
    reporters: 'verbose',
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    watch: false,
  },
}));
