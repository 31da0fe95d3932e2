import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import * as json from 'jsonc-eslint-parser';
import typescript from 'typescript-eslint';

/** The plugin runs the workspace's own copies. */
const USERS_RUNNERS = [
  'vitest',
  'jest',
  'jest-config',
  'jest-docblock',
  'jest-runner',
  '@jest/transform',
  '@jest/environment',
  '@jest/reporters',
  '@jest/types',
];
const LOADED_BY_NAME = [
  '@stryker-mutator/jest-runner',
  '@stryker-mutator/vitest-runner',
  'mutation-testing-elements',
];

export default defineConfig(
  globalIgnores(['**/dist', '**/tmp', '**/reports', '.node', '.nx']),
  {
    files: ['**/*.{js,mjs,cjs,ts,mts,cts}'],
    extends: [js.configs.recommended, typescript.configs.recommended],
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'smart'],
      'prefer-const': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name!="pre"]',
          message: 'Await it, or the test ends before its property is checked.',
        },
      ],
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
  {
    files: ['packages/nx-spec-check/{package,generators,executors}.json'],
    languageOptions: { parser: json },
    plugins: { '@nx': nx },
    rules: {
      '@nx/nx-plugin-checks': 'error',
      '@nx/dependency-checks': ['error', { ignoredDependencies: [...USERS_RUNNERS, ...LOADED_BY_NAME] }],
    },
  },
);
