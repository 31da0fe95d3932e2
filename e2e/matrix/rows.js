import { angular, nest, plain, react } from './subjects.js';

const library = (runner, ...flags) => [
  '@nx/js:library',
  '--bundler=tsc',
  `--unitTestRunner=${runner}`,
  ...flags,
];
const nestLibrary = ['@nx/nest:library', '--unitTestRunner=jest'];
const reactLibrary = (runner) => [
  '@nx/react:library',
  `--unitTestRunner=${runner}`,
  '--bundler=none',
  '--style=none',
];

const VITEST_PROJECTS = `import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    watch: false,
    projects: [
      { test: { name: 'unit', globals: true, include: ['src/**/*.spec.ts'] } },
      { test: { name: 'smoke', globals: true, include: ['smoke/*.spec.ts'] } },
    ],
  },
});
`;

/**
 * The workspaces that Nx's generators make for the tests; docs/workspaces.md has the same table.
 * `runners` are the major versions that the test must find installed, and `install` goes in before generating.
 */
export const ROWS = [
  {
    name: 'quick',
    quick: true,
    manager: 'npm',
    nx: '24.0.6',
    node: 24,
    layout: 'paths',
    runners: { vitest: 5, jest: 30 },
    covers: 'a path with spaces, nested projects, Vitest `projects`, ts-jest, the Nx daemon',
    folder: 'my work space',
    daemon: true,
    projects: {
      'libs/outer': { generator: library('jest'), files: plain({ self: '@acme/outer' }) },
      'libs/outer/inner': {
        generator: library('vitest'),
        files: {
          ...plain(),
          'vitest.config.mts': VITEST_PROJECTS,
          'smoke/loads.spec.ts':
            "it('AC-2: loads', async () => expect(await import('../src/index.js')).toBeDefined());\n",
          // Jest would run the inner project's tests as the outer one's.
          '../jest.config.cts': (text) => text.replace('preset:', "roots: ['<rootDir>/src'],\n  preset:"),
        },
      },
    },
  },
  {
    name: 'root',
    manager: 'npm',
    nx: '24.0.6',
    node: 22,
    layout: 'paths',
    runners: { vitest: 5 },
    covers: "a project at the workspace root, Stryker's TypeScript checker",
    install: ['@stryker-mutator/typescript-checker@10.1.1'],
    projects: {
      '.': {
        name: 'shop',
        generator: library('vitest', '--rootProject'),
        files: {
          ...plain(),
          'stryker.config.json': { checkers: ['typescript'], tsconfigFile: 'tsconfig.lib.json' },
        },
      },
    },
  },
  {
    name: 'frameworks',
    manager: 'npm',
    nx: '24.0.6',
    node: 24,
    layout: 'paths',
    runners: { vitest: 5, jest: 30 },
    covers: 'React with jsdom and Testing Library (Vitest), NestJS (ts-jest), Angular (Jest)',
    install: ['@nx/react@24.0.6', '@nx/nest@24.0.6', '@nx/angular@24.0.6'],
    projects: {
      'libs/ui': { generator: reactLibrary('vitest'), files: react() },
      'libs/api': { generator: nestLibrary, files: nest() },
      'libs/forms': { generator: ['@nx/angular:library', '--unitTestRunner=jest'], files: angular() },
    },
  },
  {
    name: 'angular',
    manager: 'npm',
    nx: '24.0.6',
    node: 24,
    layout: 'paths',
    runners: { vitest: 4 },
    covers: 'Angular (Vitest with Analog)',
    install: ['vitest@4', '@nx/angular@24.0.6'],
    projects: {
      'libs/forms': {
        generator: ['@nx/angular:library', '--unitTestRunner=vitest-analog'],
        files: angular(),
      },
    },
  },
  {
    name: 'pnpm',
    manager: 'pnpm',
    nx: '24.0.6',
    node: 22,
    layout: 'workspaces',
    runners: { vitest: 4, jest: 30 },
    covers: "React with jsdom and Testing Library (Jest), NestJS (swc), Stryker's TypeScript checker",
    install: [
      'vitest@4',
      '@nx/react@24.0.6',
      '@nx/nest@24.0.6',
      '@stryker-mutator/typescript-checker@10.1.1',
    ],
    projects: {
      'libs/money': {
        generator: library('vitest'),
        files: {
          ...plain(),
          'stryker.config.json': { checkers: ['typescript'], tsconfigFile: 'tsconfig.lib.json' },
        },
      },
      'libs/cart': { generator: library('vitest'), uses: 'money', files: plain({ uses: '@acme/money' }) },
      'libs/ui': { generator: reactLibrary('jest'), files: react() },
      'libs/api': { generator: nestLibrary, files: nest() },
    },
  },
  {
    name: 'yarn',
    manager: 'yarn',
    nx: '23.3.0',
    node: 24,
    // Nx generates executor-style targets in this layout alone.
    layout: 'paths',
    runners: { vitest: 3, jest: 29 },
    covers: 'executor-style `test` targets',
    install: ['vitest@3', 'vite@7', 'jest@29'],
    executors: true,
    projects: {
      'libs/money': { generator: library('vitest'), files: plain() },
      'libs/invoice': { generator: library('jest'), files: plain({ uses: '@acme/money' }) },
    },
  },
];
