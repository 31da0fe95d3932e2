const ZOD_TESTS = [
  'all-errors',
  'array',
  'default',
  'enum',
  'error',
  'pickomit',
  'set',
  'transformer',
  'tuple',
];

const TS_JEST = {
  runner: 'jest',
  config: { transform: { '\\.ts$': 'ts-jest' } },
  files: {
    'tsconfig.json': { compilerOptions: { isolatedModules: true, target: 'es2022', module: 'commonjs' } },
  },
};

/**
 * Real test suites that ship inside npm tarballs. `from` is the folder that becomes the project's `src`, and `tests`
 * picks the test files to keep. The verdict rule was tuned only on those marked `tuned`.
 */
export const SUITES = {
  entities: {
    tarball: 'entities@6.0.1',
    from: 'src',
    // The fourth spec reads files that the tarball lacks.
    tests: /(?:^|\/)(?:decode|encode|escape)\.spec\.ts$/,
    mutate: ['src/*.ts', '!src/*.spec.ts'],
    runner: 'vitest',
    tuned: true,
  },
  zod: {
    tarball: 'zod@3.25.76',
    from: 'src/v3',
    tests: new RegExp(`^tests/(?:${ZOD_TESTS.join('|')})\\.test\\.ts$`),
    mutate: ['src/*.ts', 'src/helpers/*.ts', 'src/locales/*.ts'],
    runner: 'vitest',
    config: { resolve: { alias: { 'zod/v3': '/src/index.ts' } } },
    tuned: true,
  },
  'date-utils': {
    tarball: '@wojtekmaj/date-utils@2.0.2',
    from: 'src',
    mutate: ['src/index.ts'],
    runner: 'vitest',
  },
  // The same library, when it used Jest. It adds nothing to the accuracy benchmark.
  'date-utils-jest': {
    tarball: '@wojtekmaj/date-utils@1.1.3',
    from: 'src',
    mutate: ['src/index.ts'],
    ...TS_JEST,
    speedOnly: true,
  },
  keyvaluecache: {
    tarball: '@apollo/utils.keyvaluecache@4.0.0',
    from: 'src',
    // The fourth file tests types alone.
    tests: /^__tests__\/[A-Z]/,
    mutate: ['src/*.ts'],
    ...TS_JEST,
  },
  // Its entity adapter, which has a folder of tests to itself.
  'redux-toolkit': {
    tarball: '@reduxjs/toolkit@1.9.7',
    from: 'src',
    tests: /^entities\//,
    mutate: ['src/entities/*.ts'],
    ...TS_JEST,
    config: {
      ...TS_JEST.config,
      moduleNameMapper: { '^@reduxjs/toolkit$': '<rootDir>/src/index.ts' },
      // As in Jest 27, which wrote the snapshots.
      snapshotFormat: { escapeString: true, printBasicPrototype: true },
      testRegex: '\\.(spec|test)\\.ts$',
    },
    speedOnly: true,
  },
  'react-clock': {
    tarball: 'react-clock@5.1.0',
    from: 'src',
    mutate: ['src/**/*.{ts,tsx}', '!src/**/*.spec.*'],
    runner: 'vitest',
    config: {
      test: { environment: 'jsdom', setupFiles: ['vitest.setup.mjs'] },
      oxc: { jsx: { runtime: 'automatic' } },
    },
    files: {
      'vitest.setup.mjs': [
        "import '@testing-library/jest-dom/vitest';",
        "import { cleanup } from '@testing-library/react';",
        "import { afterEach } from 'vitest';",
        'afterEach(cleanup);',
      ].join('\n'),
    },
  },
};

/** What the suites import, and the tools. Jest is at 29 because one suite uses matchers that 30 dropped. */
export const PACKAGES = {
  '@nx/jest': '24.0.6',
  '@nx/vitest': '24.0.6',
  '@testing-library/dom': '10.4.1',
  '@testing-library/jest-dom': '6.6.3',
  '@testing-library/react': '16.3.0',
  '@wojtekmaj/date-utils': '1.5.1',
  clsx: '2.1.1',
  'get-user-locale': '2.3.2',
  immer: '9.0.21',
  jest: '29.7.0',
  jsdom: '26.1.0',
  'lru-cache': '11.1.0',
  nx: '24.0.6',
  react: '18.3.1',
  'react-dom': '18.3.1',
  redux: '4.2.1',
  'redux-thunk': '2.4.2',
  reselect: '4.1.8',
  'ts-jest': '29.4.1',
  typescript: '5.9.2',
  vitest: '5.1.2',
};
