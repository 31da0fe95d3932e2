import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: import.meta.dirname,
  test: { globalSetup: '../support/global-setup.js', reporters: 'verbose', watch: false },
});
