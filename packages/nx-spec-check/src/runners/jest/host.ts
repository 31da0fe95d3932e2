import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Host, HostSettings } from '../protocol.js';
import { load } from './load.js';
import { session } from './session.js';

process.env['NODE_ENV'] ??= 'test';

const QUIET = {
  reporters: [],
  silent: true,
  coverage: false,
  collectCoverage: false,
  notify: false,
  bail: 0,
};

/** A transformer takes longer to load than Jest itself, and only the config tells which there are. */
export async function preload(settings: HostSettings): Promise<void> {
  const { readConfigs, readInitialOptions } = load(
    '@jest/core',
    'jest-config',
  ) as typeof import('jest-config');
  const { createScriptTransformer } = load(
    '@jest/core',
    '@jest/transform',
  ) as typeof import('@jest/transform');
  // Jest reads through this copy of `fs`, which has to be made before the watch begins.
  load('@jest/core', 'graceful-fs');
  const { takeFileUse } = await import('../probe/file-use.js');
  const { keptModules } = await import('../probe/kept-modules.js');
  const { config: written } = await readInitialOptions(settings.configFile);
  const { runInBand, maxWorkers = written.maxWorkers } = parsed(settings.args);
  session.config.serial = runInBand === true || String(maxWorkers) === '1';
  const { configs } = await readConfigs(argvFor(settings), [process.cwd()]);
  const { read, kept } = takeFileUse();
  session.config.configInputs = [...read, ...kept, ...keptModules()];
  for (const config of configs.slice(0, 1)) await createScriptTransformer(config);
  load();
}

export async function startHost(settings: HostSettings, instrumented: Promise<void>): Promise<Host> {
  await instrumented;
  const runAll = async () => {
    // Even to list its files, Jest would run the global set-up beside the one of the worker that has the work.
    if (settings.spare && session.config.serial) return;
    await (load() as typeof import('jest')).runCLI(argvFor(settings), [process.cwd()]);
  };
  // One Jest run lasts as long as the host: config, haste map and transformers are loaded once.
  const running = runAll().then(
    () => ({ kind: 'files', lanes: {}, globalSetup: false, ...session.config }) as const,
  );
  const listing = await Promise.race([session.listing.promise, running]);
  const list = () => Promise.resolve(listing);
  const close = () => (session.release.resolve(), running);
  if (!settings.stock) return { list, serve: () => session.serve(), close };

  await close();
  const { runStockFile, startStockRunner } = await import('../stock.js');
  const { jest: own } = settings.stockOptions as { jest?: { config?: object } };
  const jest = {
    projectType: 'custom',
    ...own,
    configFile: settings.configFile,
    enableFindRelatedTests: false,
  };
  const stock = await startStockRunner('jest', {
    jest: { ...jest, config: { ...own?.config, ...ownOptions(settings) } },
  });
  session.stock = true;
  return { list, serve: (file) => runStockFile(stock, file), close };
}

function ownOptions({ scratch }: HostSettings) {
  const runner = fileURLToPath(new URL('./runner.js', import.meta.url));
  return { runner, cacheDirectory: join(scratch, 'jest'), watchman: false };
}

function argvFor(settings: HostSettings) {
  // One process runs the jobs, whatever the command line says of workers.
  const argv = { $0: 'jest', _: [], config: settings.configFile, runInBand: true, passWithNoTests: true };
  return { ...parsed(settings.args), maxWorkers: undefined, ...argv, ...ownOptions(settings), ...QUIET };
}

/** Jest's command line as its own parser reads it. */
function parsed(args: readonly string[]): { runInBand?: boolean; maxWorkers?: number | string } {
  if (args.length === 0) return {};
  const { yargsOptions } = load('jest-cli') as { yargsOptions: object };
  const yargs = load('jest-cli', 'yargs/yargs') as (args: readonly string[]) => {
    options(all: object): { parseSync(): object };
  };
  return yargs(args).options(yargsOptions).parseSync();
}
