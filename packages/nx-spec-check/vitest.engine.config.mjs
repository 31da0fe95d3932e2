import { defineConfig } from 'vitest/config';

const LONG = 'test/engine/**/*.long.test.js';

// These tests start real Stryker runs on the built package.
export default defineConfig(({ mode }) => ({
  root: import.meta.dirname,
  test: {
    include: [mode === 'long' ? LONG : 'test/engine/**/*.test.{js,ts}'],
    exclude: ['**/fixtures/**', ...(mode === 'long' ? [] : [LONG])],
    server: { deps: { external: [/\/nx-spec-check\/dist\//] } },
    maxWorkers: 2,
    testTimeout: mode === 'long' ? 900_000 : 300_000,
    hookTimeout: 300_000,
    watch: false,
  },
}));
