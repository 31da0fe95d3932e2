import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { StrykerOptions } from '@stryker-mutator/api/core';
import type { Company } from '../runners/lane.js';
import { WORKER_NUMBER } from '../runners/protocol.js';
import type { Engine } from './engine.js';
import { ForeignEngine } from './foreign/foreign-engine.js';
import { Bench } from './probed/bench.js';
import type { Roots } from './probed/inputs.js';
import { ProbedEngine } from './probed/probed-engine.js';
import type { PluginSettings } from './settings.js';

export interface Opening {
  readonly settings: PluginSettings;
  readonly company: Company;
  /** Tells apart the engines of one process. */
  readonly seat: number;
  /** The engine gets no work if its runner turns out to be serial. */
  readonly spare?: boolean;
  readonly nodeArgs?: readonly string[];
  /** The test files may be read. */
  readonly ready?: Promise<unknown>;
  /** Stryker's options, once the mutants are in place. No source may be read before. */
  readonly instrumented: Promise<StrykerOptions>;
}

export function scratchOf({ channel }: PluginSettings): string {
  return channel ?? join(tmpdir(), `nx-spec-check-worker-${process.pid}`);
}

/** The mirror and the real workspace, which are one where Stryker runs this plugin by itself. */
export function rootsOf({ root = '.', origin }: PluginSettings): Roots {
  return { root: resolve(root), origin: origin ?? resolve(root) };
}

/** Chooses how the tests are run: with a probe where one can work, else by Stryker's own runner alone. */
export async function openEngine(opening: Opening): Promise<Engine> {
  const { settings, company, ready, instrumented } = opening;
  const { runner, tests } = settings;
  const lane = laneFor(opening);
  const limitsOf = ({ timeoutFactor, dryRunTimeoutMinutes }: StrykerOptions) => ({
    timeoutFactor,
    timeoutMS: settings.timeoutMS,
    surveyMS: dryRunTimeoutMinutes * 60_000,
  });
  if (runner !== 'vitest' && runner !== 'jest') {
    const options = await instrumented;
    const reason = `The base config names the ${runner} runner`;
    return new ForeignEngine(
      runner,
      tests,
      { ...lane, stockOptions: forStock(options) },
      limitsOf(options),
      reason,
    );
  }
  const stockOptions = lane.stock ? forStock(await instrumented) : {};
  const engine = new ProbedEngine(tests, new Bench({ ...lane, runner, stockOptions }, company));
  const obstacle = await Promise.resolve(ready)
    .then(() => engine.obstacle(async () => limitsOf(await instrumented)))
    .catch(async (error: unknown) => {
      await engine.close();
      throw error;
    });
  if (obstacle === undefined) return engine;
  await engine.close();
  const options = await instrumented;
  const section = {
    pool: 'forks',
    projectType: 'custom',
    ...(options[runner] as object | undefined),
    configFile: lane.configFile,
    related: false,
    enableFindRelatedTests: false,
  };
  const fallback = { ...lane, stockOptions: { ...forStock(options), [runner]: section } };
  return new ForeignEngine(runner, tests, fallback, limitsOf(options), obstacle);
}

function forStock(options: StrykerOptions) {
  return { ...options, specCheck: undefined, mutate: [], disableBail: true };
}

function laneFor({ settings, seat, spare = false, nodeArgs = [] }: Opening) {
  const { root, origin } = rootsOf(settings);
  return {
    root: root.replaceAll('\\', '/'),
    project: resolve(root, settings.project ?? '.').replaceAll('\\', '/'),
    args: settings.args ?? [],
    cwd: resolve(root, settings.cwd ?? '.'),
    configFile: settings.configFile && resolve(root, settings.configFile),
    scratch: scratchOf(settings),
    stock: settings.stock === true,
    incremental: settings.incremental === true,
    since: settings.selection?.changes !== undefined,
    spare,
    origin,
    hidden: [root, origin, tmpdir()],
    env: { [WORKER_NUMBER]: process.env[WORKER_NUMBER] ?? String(seat), ...settings.env },
    nodeArgs,
  };
}
