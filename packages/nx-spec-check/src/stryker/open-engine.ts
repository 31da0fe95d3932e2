import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { StrykerOptions } from '@stryker-mutator/api/core';
import type { Engine } from './engine.js';
import { ForeignEngine } from './foreign-engine.js';
import { Bench } from './probed/bench.js';
import { ProbedEngine } from './probed/probed-engine.js';
import type { PluginSettings } from './settings.js';

export interface Opening {
  readonly settings: PluginSettings;
  /** Tells apart the engines of one process. */
  readonly seat: number;
  /** The engine gets no work if its runner turns out to be serial. */
  readonly spare?: boolean;
  readonly nodeArgs?: readonly string[];
  /** Stryker's options, once the mutants are in place. No source may be read before. */
  readonly instrumented: Promise<StrykerOptions>;
}

export function scratchOf({ channel }: PluginSettings): string {
  return channel ?? join(tmpdir(), `nx-spec-check-worker-${process.pid}`);
}

/** Chooses how the tests are run: with a probe where one can work, else by Stryker's own runner alone. */
export async function openEngine(opening: Opening): Promise<Engine> {
  const { settings, instrumented } = opening;
  const { runner, tests } = settings;
  const lane = laneFor(opening);
  const probed = runner === 'vitest' || runner === 'jest' ? ({ ...lane, runner } as const) : undefined;
  const early = probed && !lane.stock ? new Bench(probed) : undefined;
  const options = await instrumented;
  const stockOptions = { ...options, specCheck: undefined, mutate: [], disableBail: true };
  const limits = {
    timeoutFactor: options.timeoutFactor,
    timeoutMS: settings.timeoutMS,
    surveyMS: options.dryRunTimeoutMinutes * 60_000,
  };
  if (!probed) {
    const reason = `The base config names the ${runner} runner`;
    return new ForeignEngine(runner, tests, { ...lane, stockOptions }, limits, reason);
  }
  const engine = new ProbedEngine(tests, early ?? new Bench({ ...probed, stockOptions }), limits);
  const obstacle = await engine.obstacle().catch(async (error: unknown) => {
    await engine.close();
    throw error;
  });
  if (obstacle === undefined) return engine;
  await engine.close();
  const section = {
    pool: 'forks',
    projectType: 'custom',
    ...(options[runner] as object | undefined),
    configFile: lane.configFile,
    related: false,
    enableFindRelatedTests: false,
  };
  const fallback = { ...lane, stockOptions: { ...stockOptions, [runner]: section } };
  return new ForeignEngine(runner, tests, fallback, limits, obstacle);
}

function laneFor({ settings, seat, spare = false, nodeArgs = [] }: Opening) {
  const root = resolve(settings.root ?? '.');
  return {
    root: root.replaceAll('\\', '/'),
    project: resolve(root, settings.project ?? '.').replaceAll('\\', '/'),
    args: settings.args ?? [],
    cwd: resolve(root, settings.cwd ?? '.'),
    configFile: settings.configFile && resolve(root, settings.configFile),
    scratch: scratchOf(settings),
    glue: `.nx-spec-check-${process.pid}-${seat}`,
    stock: settings.stock === true,
    incremental: settings.incremental === true,
    since: settings.selection?.changes !== undefined,
    spare,
    origin: settings.origin ?? root,
    hidden: [root, settings.origin ?? root, tmpdir()],
    // Tests tell Stryker's workers apart by this, to give each a port or a database.
    env: { STRYKER_MUTATOR_WORKER: process.env['STRYKER_MUTATOR_WORKER'] ?? String(seat), ...settings.env },
    nodeArgs,
    stockOptions: {},
  };
}
