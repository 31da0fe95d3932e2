import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: import.meta.dirname,
  test: {
    include: ['*.test.js'],
    globalSetup: 'support/global-setup.js',
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    watch: false,
  },
});
