const CONDITION = '@acme/source';

/**
 * The files of an Nx workspace shaped like a generated one, with each project in `libs/<name>` as `@acme/<name>`.
 * `layout` is `paths` (tsconfig paths; ts-jest) or `workspaces` (npm workspaces whose exports lead to `dist`; swc).
 * A project is `{ runner, dependsOn, files }`, with its entry in `src/index.ts`. Test functions are global.
 */
export function nxWorkspace({ layout = 'paths', projects, files = {} }) {
  const names = Object.keys(projects);
  const uses = (wanted) => Object.values(projects).some(({ runner = 'vitest' }) => runner === wanted);
  const paths = Object.fromEntries(names.map((name) => [`@acme/${name}`, [`./libs/${name}/src/index.ts`]]));
  const resolution =
    layout === 'paths'
      ? { rootDir: '.', module: 'esnext', moduleResolution: 'bundler', paths }
      : { module: 'nodenext', isolatedModules: true, customConditions: [CONDITION] };
  return {
    'package.json': layout === 'paths' ? {} : { workspaces: ['libs/*'] },
    'nx.json': {
      defaultBase: 'main',
      analytics: false,
      namedInputs: {
        default: ['{projectRoot}/**/*'],
        production: ['default', '!{projectRoot}/**/*.spec.ts'],
      },
      plugins: [
        ...(uses('vitest') ? [{ plugin: '@nx/vitest', options: { testTargetName: 'test' } }] : []),
        ...(uses('jest') ? [{ plugin: '@nx/jest/plugin', options: { targetName: 'test' } }] : []),
      ],
      ...(layout === 'workspaces' && { targetDefaults: { test: { dependsOn: ['^build'] } } }),
    },
    'tsconfig.base.json': {
      compilerOptions: { target: 'es2022', strict: true, skipLibCheck: true, ...resolution },
    },
    ...(uses('jest') && {
      'jest.preset.js': "module.exports = { ...require('@nx/jest/preset').default };\n",
    }),
    ...Object.assign(
      {},
      ...names.map((name) => inFolder(`libs/${name}`, project(layout, name, projects[name]))),
    ),
    ...files,
  };
}

export function inFolder(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([file, content]) => [`${folder}/${file}`, content]));
}

function project(layout, name, { runner = 'vitest', dependsOn = [], files = {} }) {
  return {
    ...(layout === 'paths' ? pathsProject(name) : packageProject(name, dependsOn)),
    'tsconfig.json': {
      extends: '../../tsconfig.base.json',
      compilerOptions: {
        types: ['node', runner === 'jest' ? 'jest' : 'vitest/globals'],
        ...(layout === 'paths' && runner === 'jest' && { module: 'commonjs' }),
      },
      include: ['src'],
    },
    ...(runner === 'jest' ? jestConfig(layout, name) : vitestConfig(layout, name)),
    ...files,
  };
}

function pathsProject(name) {
  return { 'project.json': { name, projectType: 'library', sourceRoot: `libs/${name}/src` } };
}

function packageProject(name, dependsOn) {
  const build = {
    command: 'tsc --project tsconfig.lib.json',
    options: { cwd: '{projectRoot}' },
    dependsOn: ['^build'],
    inputs: ['production', '^production'],
    outputs: ['{projectRoot}/dist'],
    cache: true,
  };
  return {
    'package.json': {
      name: `@acme/${name}`,
      version: '0.0.1',
      type: 'module',
      main: './dist/index.js',
      exports: {
        '.': { [CONDITION]: './src/index.ts', types: './dist/index.d.ts', default: './dist/index.js' },
      },
      dependencies: Object.fromEntries(dependsOn.map((other) => [`@acme/${other}`, '*'])),
      nx: { name, targets: { build } },
    },
    'tsconfig.lib.json': {
      extends: '../../tsconfig.base.json',
      compilerOptions: { rootDir: 'src', outDir: 'dist', declaration: true, types: ['node'], noCheck: true },
      include: ['src'],
      exclude: ['src/**/*.spec.ts'],
    },
  };
}

function vitestConfig(layout, name) {
  return {
    'vitest.config.mts': `export default {
  root: import.meta.dirname,
  cacheDir: '../../node_modules/.vite/libs/${name}',
  resolve: { tsconfigPaths: ${layout === 'paths'} },
  test: { name: '${name}', watch: false, globals: true, include: ['src/**/*.spec.ts'] },
};
`,
  };
}

function jestConfig(layout, name) {
  const transformer =
    layout === 'paths'
      ? "['ts-jest', { tsconfig: '<rootDir>/tsconfig.json' }]"
      : "['@swc/jest', { swcrc: false, jsc: { target: 'es2022', parser: { syntax: 'typescript' } } }]";
  return {
    'jest.config.cjs': `module.exports = {
  displayName: '${name}',
  preset: '../../jest.preset.js',
  testEnvironment: 'node',
  transform: { '^.+\\\\.[tj]s$': ${transformer} },
};
`,
  };
}
