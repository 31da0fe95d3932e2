import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { judge } from '../../dist/behavioral/judge.js';
import { runChangedTests } from '../../dist/checks/known-outcomes.js';
import { measure, readJunit, readSpecs, runTests, traceRun } from '../../dist/index.js';

/** Another folder of packages runs these tests on other versions of Vitest and Jest. */
export const PACKAGES = realpathSync(
  process.env.ENGINE_PACKAGES ?? join(import.meta.dirname, '../../../../node_modules'),
);

const CONFIGS = {
  vitest: { 'vitest.config.mjs': 'export default { test: { globals: true } };' },
  jest: { 'jest.config.js': 'module.exports = { transform: {} };' },
  mocha: {},
};

/** Jest and Mocha get the same sources as CommonJS, on the same lines. */
function toCommonJs(source) {
  const names = [...source.matchAll(/^\s*export (?:async )?(?:function|const|class) (\w+)/gm)].map(
    ([, name]) => name,
  );
  const body = source
    .replace(/^(\s*)export /gm, '$1')
    .replace(/import (\{.*?\}|\w+) from ('.*?');/g, 'const $1 = require($2);')
    .replaceAll('it.fails', 'it.failing')
    .replace(/\bvi\./g, 'jest.');
  return names.length > 0 ? `${body}\n${names.map((name) => `exports.${name} = ${name};`).join(' ')}` : body;
}

async function traceProject(facts, { incremental } = {}) {
  const { workspaceRoot, root, test } = facts;
  const mocha = [join(PACKAGES, 'mocha/bin/mocha.js'), '--reporter', 'xunit', '-O', 'output=junit.xml'];
  if (!test) execFileSync(process.execPath, mocha, { cwd: join(workspaceRoot, root) });
  const run = await (test
    ? (incremental ? runChangedTests : runTests)(facts)
    : readJunit({ workspaceRoot, projectRoot: root, patterns: ['junit.xml'] }));
  const specs = await readSpecs({ workspaceRoot, projectRoot: root });
  return { ...(await traceRun({ workspaceRoot, specs, run })), run };
}

/** A workspace with one project, `lib`, whose spec defines every AC-n that its files mention. */
export function makeProject(runner, files, { config = {}, spec } = {}) {
  const workspaceRoot = realpathSync(mkdtempSync(join(tmpdir(), 'engine test-')));
  const write = (path, text) => {
    mkdirSync(dirname(join(workspaceRoot, 'lib', path)), { recursive: true });
    const convert = runner !== 'vitest' && /^(?:src|test)\/.*\.js$/.test(path);
    writeFileSync(join(workspaceRoot, 'lib', path), convert ? toCommonJs(text) : text);
  };
  const ids = [
    ...new Set(
      Object.values(files)
        .join()
        .match(/AC-\d+/g),
    ),
  ];
  const all = {
    'package.json': '{}',
    'SPEC.md': spec ?? `# Lib\n\n${ids.map((id) => `- ${id}: holds\n`).join('')}`,
    'stryker.config.json': JSON.stringify(config),
    ...CONFIGS[runner],
    ...files,
  };
  for (const [path, text] of Object.entries(all)) if (text !== undefined) write(path, text);
  mkdirSync(join(workspaceRoot, 'node_modules'), { recursive: true });
  for (const name of readdirSync(PACKAGES).filter((each) => !each.startsWith('.'))) {
    symlinkSync(join(PACKAGES, name), join(workspaceRoot, 'node_modules', name));
  }
  const test = runner === 'mocha' ? undefined : { runner, cwd: 'lib', env: {} };
  const facts = { workspaceRoot, name: 'lib', root: 'lib', test, dependencyRoots: [], projectRoots: ['lib'] };

  return {
    facts,
    write,
    trace: (options) => traceProject(facts, options),
    remove: () => rmSync(workspaceRoot, { recursive: true }),
    async check({ traced, threshold = 80, strict = false, ...options } = {}) {
      const { report, manifest, run } = traced ?? (await traceProject(facts));
      const matrix = await measure({ project: facts, manifest, run, concurrency: 2, ...options });
      const judged = judge(report, manifest, matrix, { threshold, strict, selection: options.selection });
      const criteria = Object.fromEntries(
        judged.features[0].criteria.map((criterion) => [criterion.id, criterion]),
      );
      const verdicts = Object.fromEntries(Object.entries(criteria).map(([id, { verdict }]) => [id, verdict]));
      return { report: judged, matrix, manifest, criteria, verdicts };
    },
  };
}

export async function checkProject(runner, files, { config, spec, ...options } = {}) {
  const project = makeProject(runner, files, { config, spec });
  try {
    return await project.check(options);
  } finally {
    project.remove();
  }
}
