import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type { StrykerOptions } from '@stryker-mutator/api/core';
import type { Engine } from './engine.js';
import { ForeignEngine } from './foreign-engine.js';
import { ProbedEngine } from './probed/probed-engine.js';
import type { PluginSettings } from './settings.js';

/** Chooses how the tests are run: with a probe where one can work, else by Stryker's own runner alone. */
export async function openEngine(
  settings: PluginSettings,
  options: StrykerOptions,
  scratch: string,
): Promise<Engine> {
  const { runner, tests } = settings;
  const root = resolve(settings.root ?? '.');
  const cwd = resolve(root, settings.cwd ?? '.');
  const section = options[runner] as { configFile?: string } | undefined;
  const named = settings.configFile ? resolve(root, settings.configFile) : section?.configFile;
  const configFile = named && resolve(named);
  const lane = {
    root: root.replaceAll('\\', '/'),
    project: resolve(root, settings.project ?? '.').replaceAll('\\', '/'),
    args: settings.args ?? [],
    cwd,
    configFile,
    scratch,
    stock: settings.stock === true,
    origin: settings.origin ?? root,
    hidden: [root, settings.origin ?? root, tmpdir()],
    env: settings.env ?? {},
    nodeArgs: options.testRunnerNodeArgs,
    stockOptions: { ...options, specCheck: undefined, mutate: [], disableBail: true },
  };
  const limits = {
    timeoutFactor: options.timeoutFactor,
    timeoutMS: settings.timeoutMS,
    surveyMS: options.dryRunTimeoutMinutes * 60_000,
  };
  if (runner !== 'vitest' && runner !== 'jest') {
    return new ForeignEngine(runner, tests, lane, limits, `The base config names the ${runner} runner`);
  }
  const probed = new ProbedEngine(tests, { ...lane, runner }, limits);
  const obstacle = await probed.obstacle().catch(async (error: unknown) => {
    await probed.close();
    throw error;
  });
  if (obstacle === undefined) return probed;
  await probed.close();
  const defaults = {
    pool: 'forks',
    projectType: 'custom',
    ...section,
    configFile,
    related: false,
    enableFindRelatedTests: false,
  };
  return new ForeignEngine(
    runner,
    tests,
    { ...lane, stockOptions: { ...lane.stockOptions, [runner]: defaults } },
    limits,
    obstacle,
  );
}
