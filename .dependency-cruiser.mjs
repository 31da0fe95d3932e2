const src = '^packages/nx-spec-check/src';
const pure = [
  `${src}/(spec|trace|behavioral|report|guard|baseline)/`,
  // The vocabulary that pure code shares with the rest. The same rules hold for it.
  `${src}/(compare|defaults|lines|message-of|paths|user-error|stryker/settings)\\.ts$`,
];
const packages = (...names) => `(^|/)node_modules/(${names.join('|')})/`;

export default {
  forbidden: [
    {
      name: 'pure-stays-inside',
      comment: 'Pure folders import only each other. Code that needs I/O belongs in checks/.',
      severity: 'error',
      from: { path: pure },
      to: { path: src, pathNot: pure, dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'pure-does-no-io',
      severity: 'error',
      from: { path: pure },
      to: { dependencyTypes: ['core'], pathNot: '^(node:)?(path|path/posix|crypto|util)$' },
    },
    {
      name: 'pure-loads-no-tool',
      severity: 'error',
      from: { path: pure },
      to: {
        path: packages('nx', '@nx', '@stryker-mutator', 'vitest', 'jest[^/]*', 'tinyglobby'),
        dependencyTypesNot: ['type-only'],
      },
    },
    {
      name: 'no-cycle',
      severity: 'error',
      from: { path: src },
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: `${src}/generators/.*/files/` },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
