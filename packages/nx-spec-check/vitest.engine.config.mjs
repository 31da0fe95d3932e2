import { defineConfig } from 'vitest/config';

// These tests start real Stryker runs on the built package.
export default defineConfig({
  root: import.meta.dirname,
  test: {
    include: ['test/engine/**/*.test.{js,ts}'],
    exclude: ['**/fixtures/**'],
    server: { deps: { external: [/\/nx-spec-check\/dist\//] } },
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    watch: false,
  },
});
