// The entry of the process in which Stryker runs, since it sets the exit code and writes to stdout.
import { on } from 'node:events';
import { flushCompileCache } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import type { MutantResult, PartialStrykerOptions, StrykerOptions } from '@stryker-mutator/api/core';
import { messageOf } from '../message-of.js';
import { hideQuickStartFlags } from '../quick-start.js';
import { Hosts } from '../runners/hosts.js';
import type { News } from '../runners/lane.js';
import { Campaign } from './campaign.js';
import { Channel } from './channel.js';
import { withRelief, workerLimit } from './concurrency.js';
import { Crew } from './crew.js';
import { importStryker, keepRunnersInProcess, wrapUp } from './in-process.js';
import { mutateNamedFiles } from './named-files.js';
import { openEngine, scratchOf } from './open-engine.js';
import type { PluginSettings } from './settings.js';

/** A runner that never finished starting cannot close. */
const CLOSING_MS = 5000;

/** The first message to this process. The second says that the mirror is ready. */
export interface Order {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly config: PartialStrykerOptions;
  /** The folder in which other runs have their scratch folders, if the cores are to be shared with them. */
  readonly neighbours?: string;
}

export type ChildMessage =
  | { readonly kind: 'progress'; readonly done: number; readonly total: number }
  | { readonly kind: 'done'; readonly mutants: readonly MutantResult[] }
  | { readonly kind: 'failed'; readonly message: string };

async function run({ config, neighbours }: Order, ready: Promise<unknown>): Promise<ChildMessage> {
  const instrumented = Promise.withResolvers<StrykerOptions>();
  const settings = config['specCheck'] as PluginSettings;
  const nodeArgs = config.testRunnerNodeArgs as string[] | undefined;
  const limit = workerLimit(config.concurrency, neighbours);
  // The user's own number holds as it is. With checkers, Stryker would start more of those too.
  const relief = neighbours !== undefined && !config.checkers?.length;
  const hosts = new Hosts(instrumented.promise);
  let serial = false;
  const open = async (seat: number, news: News) => {
    const spare = seat > 0 && neighbours !== undefined;
    const engine = await openEngine({
      settings,
      company: { hosts, ...news },
      seat,
      spare,
      nodeArgs,
      ready,
      instrumented: instrumented.promise,
    });
    // Test files that have to take turns would fail each other, unless the user has allowed for several workers.
    serial ||= engine.serial === true && neighbours !== undefined;
    return engine;
  };
  // The runners load while Stryker loads and instruments.
  const size = () => (serial ? 1 : limit());
  const crew = new Crew(open, size, () => (relief && !serial ? withRelief(size()) : size()));
  const campaign = new Campaign(crew, new Channel(scratchOf(settings)));
  let settled: Promise<void> | undefined;
  wrapUp.run = () => (settled = campaign.settle());
  try {
    const { Stryker } = await loaded;
    const { SpecCheckRunner } = await import('./test-runner.js');
    await keepRunnersInProcess((options) => {
      instrumented.resolve(options);
      return new SpecCheckRunner(options, { crew, campaign });
    });
    await mutateNamedFiles();
    await ready;
    const concurrency = relief ? withRelief(Number(config.concurrency)) : config.concurrency;
    const mutants = await new Stryker({ ...config, concurrency }).runMutationTest();
    // Stryker only logs what a reporter throws.
    await settled;
    return { kind: 'done', mutants };
  } catch (error) {
    instrumented.reject(error);
    return { kind: 'failed', message: messageOf(error) };
  } finally {
    await Promise.race([crew.close(), setTimeout(CLOSING_MS)]);
  }
}

hideQuickStartFlags();
const inbox = on(process, 'message');
const loaded = importStryker();
// The run meets the failure.
loaded.catch(() => {});
const [order] = (await inbox.next()).value as [Order];
process.chdir(order.cwd);
for (const name in process.env) if (!(name in order.env)) Reflect.deleteProperty(process.env, name);
Object.assign(process.env, order.env);
const outcome = await run(order, inbox.next());
// This process is ended by a signal, which would leave the cache unwritten.
flushCompileCache();
process.send?.(outcome);
