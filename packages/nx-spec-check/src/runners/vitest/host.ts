import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Vitest } from 'vitest/node';
import { isAtLeast } from '../../supported-versions.js';
import { installedVersion, resolveFrom } from '../installed.js';
import { logReads, takeFileUse } from '../probe/file-use.js';
import { HOST_READS, type Host, type HostSettings, type Listing } from '../protocol.js';
import { isCustom, pragmasOf } from './environments.js';
import { Guests, isForOneWorker } from './guests.js';
import { holdUp, startsClean } from './head-start.js';
import { isSerial } from './serial.js';

const POOLS = new Set(['forks', 'threads', 'vmForks', 'vmThreads']);

Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env['NODE_ENV'] ?? 'test' });

export function preload(): Promise<typeof import('vitest/node')> {
  return import(pathToFileURL(resolveFrom(process.cwd(), 'vitest/node')).href);
}

export async function startHost(settings: HostSettings, instrumented: Promise<void>): Promise<Host> {
  const stock = settings.stock ? await startStock(settings) : undefined;
  const vitest = stock?.vitest ?? (await startVitest(settings, instrumented));
  // Vitest exits on a rejection, and in Vitest 3 a message to a worker that we have ended is one.
  process.removeAllListeners('unhandledRejection').on('unhandledRejection', () => {});
  const reason = obstacle(vitest);
  // Stryker's own runner sets this to 1 itself.
  const serial = !stock && isSerial(vitest);
  const { read, kept } = takeFileUse();
  const configInputs = [
    ...read,
    ...kept,
    ...[vitest, ...vitest.projects].flatMap(({ vite }) => vite.config.configFileDependencies),
  ];
  vitest.config.maxWorkers = 1;
  const runner = writeRunner(join(process.cwd(), settings.glue));
  for (const { config, vite } of vitest.projects) {
    // A process, unlike a thread, can be killed whatever it is doing.
    Object.assign(config, {
      runner,
      pool: 'forks',
      maxWorkers: 1,
      isolate: true,
      includeTaskLocation: false,
      bail: 0,
      allowOnly: true,
    });
    Object.assign(config, { poolOptions: { forks: { isolate: true } }, disableConsoleIntercept: true });
    // Packages are links out of the mirror.
    vite.config.server.fs.strict = false;
  }
  const specifications = reason ? [] : (await vitest.globTestSpecifications()).reverse();
  const byFile = new Map(specifications.map((specification) => [specification.moduleId, specification]));
  const guests = new Guests(vitest);
  const environments: string[] = vitest.projects.map(({ config }) => config.environment);
  return {
    list(): Promise<Listing> {
      if (reason) return Promise.resolve({ kind: 'unsupported', reason });
      const lanes = [...byFile].map(([file, { project }]) => {
        const pragmas = pragmasOf(readFileSync(file, 'utf8'));
        environments.push(...pragmas.flatMap(({ environment }) => environment ?? []));
        return [file, settings.stock ? '' : [project.name, ...pragmas.map(({ line }) => line)].join()];
      });
      if (settings.since) logReads(join(settings.scratch, HOST_READS));
      const globalSetup = [vitest, ...vitest.projects].some(
        ({ config }) => [config.globalSetup ?? []].flat().length > 0,
      );
      return Promise.resolve({
        kind: 'files',
        lanes: Object.fromEntries(lanes),
        globalSetup,
        takesGuests: !globalSetup && !isForOneWorker(vitest, configInputs),
        customEnvironment: environments.some(isCustom),
        serial,
        configInputs,
      });
    },
    async serve(file, guest) {
      if (!startsClean(vitest, environments)) await instrumented;
      const specification = byFile.get(file);
      if (stock) await stock.run(file);
      else if (specification)
        await (guest ? guests.viewFor(guest) : vitest).runTestSpecifications([specification]);
      const [error] = vitest.state.getUnhandledErrors();
      if (error) throw error;
    },
    close: () => vitest.close(),
  };
}

async function startVitest({ configFile, args }: HostSettings, instrumented: Promise<void>): Promise<Vitest> {
  const node = await preload();
  const start = () => {
    const options = {
      ...(args.length > 0 && node.parseCLI(['vitest', 'run', ...args]).options),
      config: configFile,
      watch: false,
      cache: false as const,
      coverage: { enabled: false },
      typecheck: { enabled: false },
      reporters: [{}],
    };
    return node.createVitest('test', options, { plugins: [holdUp(instrumented)] });
  };
  // The config may have imported a source just as Stryker was writing it.
  return start().catch(() => instrumented.then(start));
}

async function startStock({ configFile, stockOptions }: HostSettings) {
  const { runStockFile, startStockRunner } = await import('../stock.js');
  const { vitest: own } = stockOptions as { vitest?: object };
  const options = { disableBail: true, vitest: { ...own, configFile, pool: 'forks', related: false } };
  const runner = await startStockRunner('vitest', options);
  return {
    vitest: (runner as unknown as { ctx: Vitest }).ctx,
    run: (file: string) => runStockFile(runner, file),
  };
}

function obstacle({ projects }: Vitest): string | undefined {
  for (const { config } of projects) {
    if (config.browser.enabled) return 'Vitest runs in browser mode';
    if (config.runner) return 'Vitest has a custom runner';
    if (!POOLS.has(config.pool)) return 'Vitest has a custom pool';
    if (config.experimental?.viteModuleRunner === false) return 'Vitest runs without its module runner';
  }
  return undefined;
}

/** The runner has to import the project's Vitest, and to load the probe past Vite, once for the worker's life. */
function writeRunner(folder: string): string {
  const base = isAtLeast(installedVersion(process.cwd(), 'vitest'), '4.1')
    ? ["import { TestRunner as Base } from 'vitest';", 'const getFn = Base.getTestFn;']
    : ["import { VitestTestRunner as Base } from 'vitest/runners';", "import { getFn } from 'vitest/suite';"];
  const worker = JSON.stringify(fileURLToPath(new URL('./worker.js', import.meta.url)));
  const file = join(folder, `runner-${process.pid}.mjs`);
  const lines = [
    "import { createRequire as nativeRequire } from 'node:module';",
    "import { chai, test, vi } from 'vitest';",
    ...base,
    `export default nativeRequire(${worker})(${worker}).probedRunner({ Base, getFn, chai, test, vi });`,
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, lines.join('\n'));
  return file.replaceAll('\\', '/');
}
