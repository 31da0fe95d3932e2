import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { resolveFrom } from '../installed.js';
import type { Host, HostSettings } from '../protocol.js';
import { session } from './session.js';

export async function startHost(settings: HostSettings): Promise<Host> {
  process.env['NODE_ENV'] ??= 'test';
  const options = {
    runner: fileURLToPath(new URL('./runner.js', import.meta.url)),
    cacheDirectory: join(settings.scratch, 'jest'),
    watchman: false,
  };
  const runAll = async () => {
    const jest = createRequire(import.meta.url)(resolveFrom(process.cwd(), 'jest')) as typeof import('jest');
    const quiet = {
      reporters: [],
      silent: true,
      coverage: false,
      collectCoverage: false,
      notify: false,
      bail: 0,
    };
    const argv = { $0: 'jest', _: [], config: settings.configFile, runInBand: true, passWithNoTests: true };
    await jest.runCLI({ ...parsed(settings.args), ...argv, ...options, ...quiet }, [process.cwd()]);
  };
  // One Jest run lasts as long as the host: config, haste map and transformers are loaded once.
  const running = runAll().then(() => ({ kind: 'files', lanes: {}, globalSetup: false }) as const);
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
  const stock = await startStockRunner('jest', { jest: { ...jest, config: { ...own?.config, ...options } } });
  session.stock = true;
  return { list, serve: (file) => runStockFile(stock, file), close };
}

/** Jest's command line as its own parser reads it. One process runs the jobs, whatever that says of workers. */
function parsed(args: readonly string[]): object {
  if (args.length === 0) return {};
  const load = (...chain: string[]): unknown =>
    createRequire(import.meta.url)(resolveFrom(process.cwd(), 'jest', 'jest-cli', ...chain));
  const { yargsOptions } = load() as { yargsOptions: object };
  const yargs = load('yargs/yargs') as (args: readonly string[]) => {
    options(all: object): { parseSync(): object };
  };
  return { ...yargs(args).options(yargsOptions).parseSync(), maxWorkers: undefined };
}
