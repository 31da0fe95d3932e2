import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['**/dist', '**/tmp', '**/reports', '.node', '.nx']),
  {
    files: ['**/*.{js,mjs,cjs,ts,mts,cts}'],
    extends: [js.configs.recommended, typescript.configs.recommended],
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'smart'],
      'prefer-const': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['packages/nx-spec-check/src/**/*.ts'],
    languageOptions: { parserOptions: { project: 'packages/nx-spec-check/tsconfig.lib.json' } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
);
