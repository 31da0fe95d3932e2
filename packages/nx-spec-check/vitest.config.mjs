import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: import.meta.dirname,
  test: {
    include: ['test/**/*.test.{js,ts}'],
    exclude: ['test/engine/**', '**/fixtures/**'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    watch: false,
  },
});
