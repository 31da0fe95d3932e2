import { setImmediate } from 'node:timers/promises';
import type { RunnerTestCase as Test, RunnerTestFile as File, RunnerTestSuite as Suite } from 'vitest';
import { cutDeadlock } from '../probe/deadlock.js';
import { hookFailure } from '../probe/failure.js';
import { hasPendingWork } from '../probe/pending.js';
import { Probe } from '../probe/probe.js';
import { keepRemovable } from '../probe/removable.js';
import type { JobTest } from '../protocol.js';
import { couldBeAmong } from '../test-names.js';
import { watchExpect, type Chai } from './expect-hook.js';
import { forgetFixtures } from './fixtures.js';
import { Packages } from './packages.js';
import { runNext } from './queue.js';
import { compileModulesOnce, skipNextStack } from './shortcuts.js';
import { isStandIn, StandIns, type Collector } from './stand-ins.js';
import { Sweeper } from './sweeper.js';
import { arrange, testsOf, titlesOf } from './tasks.js';
import { isImporting, raw, settleWorker, watchModules } from './worker-state.js';

const nextTurn = setImmediate;
const ASSERTED = { status: 'asserted', message: 'A soft assertion or a count of assertions failed' } as const;

interface BaseRunner {
  importFile(path: string, source: string): unknown;
  extendTaskContext(context: object): object;
  onBeforeRunSuite(suite: Suite): Promise<void>;
  onAfterRunSuite(suite: Suite): Promise<void>;
  onBeforeRunTask(test: Test): Promise<void>;
  onAfterTryTask(test: Test): void;
  onAfterRunTask(test: Test): void;
  onAfterRunFiles(): unknown;
}

interface VitestApi {
  readonly Base: {
    new (config: unknown): BaseRunner;
    /** Vitest 4.1 and later. */
    getCurrentSuite?(): Collector;
  };
  readonly getFn: (test: Test) => () => Promise<unknown>;
  readonly chai: Chai;
  readonly test: object;
  readonly vi: {
    useRealTimers(): void;
    unstubAllGlobals(): void;
    unstubAllEnvs(): void;
    restoreAllMocks(): void;
    resetModules(): unknown;
  };
}

/**
 * A Vitest runner that takes its work from the probe. Vitest resets the project's modules before each file in a
 * worker's queue, so keeping that queue filled gives every job fresh modules in a warm process.
 */
export function probedRunner({
  Base,
  getFn,
  chai,
  test: anyTest,
  vi,
}: VitestApi): new (config: unknown) => object {
  const probe = new Probe();
  const sweeper = new Sweeper(probe.settings.root);
  const packages = new Packages(sweeper);
  const standIns = new StandIns();
  const takeModules = watchModules(vi);
  let positions = new Map<Test, number>();
  let limits: JobTest | undefined;
  const positionsIn = (suite: Suite) => testsOf(suite).flatMap((test) => positions.get(test) ?? []);
  /** The suite whose `beforeAll` hooks were the last thing to begin. */
  let opening: Suite | undefined;
  /** Vitest skips the tests of a suite whose `beforeAll` failed, and calls no hook for them. */
  const endOpening = (): Suite | undefined => {
    const [suite, error] = [opening, opening?.result?.errors?.[0]];
    opening = undefined;
    if (suite && error) probe.recording?.suiteFailed(positionsIn(suite), error);
    return suite;
  };

  // The stock engine is what the shortcuts are checked against.
  const { stock } = probe.settings;
  if (!stock) {
    compileModulesOnce();
    keepRemovable(Object);
  }
  probe.equip(globalThis);
  watchExpect(chai, (value) => probe.recording?.saw(value));
  for (const event of ['uncaughtException', 'unhandledRejection'] as const) {
    // Vitest has one listener and this is the second. With a third, the tests handle the error.
    process.on(
      event,
      (error: unknown) => process.listenerCount(event) <= 2 && probe.recording?.fileFailed(error),
    );
  }

  return class extends Base {
    constructor(config: unknown) {
      super(config);
      settleWorker();
      const own = { onTaskUpdate: () => {}, onCollectStart: () => {}, onCollected: () => {} };
      // Vitest wraps these to tell its reporters of every task. Nobody reads that.
      for (const [name, hook] of Object.entries(own))
        Object.defineProperty(this, name, { get: () => hook, set() {} });
    }

    async onBeforeCollect() {
      if (!probe.recording) {
        packages.watch(this);
        sweeper.begin();
        await probe.take();
      }
      // The reset between two jobs forgot the modules of the job before.
      takeModules();
    }

    override importFile(path: string, source: string) {
      const { sparse, tests } = probe.recording?.job ?? {};
      const top = Base.getCurrentSuite?.();
      if (top) standIns.begin(top, sparse ? tests && couldBeAmong(tests.map(({ name }) => name)) : undefined);
      return super.importFile(path, source);
    }

    override extendTaskContext(context: object) {
      const extended = super.extendTaskContext(context);
      if (!stock && !raw().moduleCache) skipNextStack();
      return extended;
    }

    onBeforeRunFiles([file]: File[]) {
      if (!file || !probe.recording) return;
      if (file.result?.state === 'fail') return probe.recording.fileFailed(file.result.errors?.[0]);
      const tests = testsOf(file);
      positions = new Map(tests.map((test, position) => [test, position]));
      const wanted = probe.recording.collected(tests.map(titlesOf));
      const isWanted = (test: Test) => wanted.has(positions.get(test) ?? -1);
      const retitled = (probe.recording.retitled = tests.some((test) => isWanted(test) && isStandIn(test)));
      arrange(file, (test) => !retitled && isWanted(test), probe.recording.job.reverse === true);
    }

    override async onBeforeRunSuite(suite: Suite) {
      await super.onBeforeRunSuite(suite);
      endOpening();
      if (suite.mode !== 'run') return;
      opening = suite;
      probe.recording?.beginSuite(positionsIn(suite));
    }

    override async onBeforeRunTask(test: Test) {
      endOpening();
      limits = test.mode === 'run' ? probe.recording?.beginTest(positions.get(test) ?? -1) : undefined;
      if (limits) await super.onBeforeRunTask(test);
      else test.mode = 'skip';
    }

    async runTask(test: Test) {
      // A soft assertion in a hook does not keep the test from starting.
      if (test.result?.state === 'fail') probe.recording?.failed(hookFailure(test.result.errors?.[0]));
      probe.recording?.inBody(true);
      try {
        const body = getFn(test)();
        await (limits?.patience
          ? cutDeadlock(body, limits.patience, () => hasPendingWork(0) || isImporting())
          : body);
        if (test.result?.state === 'fail') probe.recording?.failed(ASSERTED);
      } catch (error) {
        if ((error as { code?: unknown } | undefined)?.code === 'VITEST_PENDING') {
          probe.recording?.endTest(true);
          throw error;
        }
        // Thrown on, the error would cost a diff and a mapped stack.
        probe.recording?.bodyFailed(error);
        if (test.result) test.result.state = 'fail';
      } finally {
        probe.recording?.inBody(false);
      }
    }

    override onAfterTryTask(test: Test) {
      try {
        super.onAfterTryTask(test);
      } catch {
        probe.recording?.failed(ASSERTED);
      }
    }

    override onAfterRunTask(test: Test) {
      const error = test.result?.errors?.[0];
      if (error && test.result?.state === 'fail') probe.recording?.failed(hookFailure(error));
      probe.recording?.endTest();
      super.onAfterRunTask(test);
    }

    override async onAfterRunSuite(suite: Suite) {
      // Read first: Vitest goes on to call the snapshots of the tests that were left out obsolete.
      const error = suite.result?.errors?.[0];
      if (endOpening() !== suite && error) probe.recording?.fileFailed(error, positionsIn(suite));
      await super.onAfterRunSuite(suite);
    }

    override async onAfterRunFiles() {
      await super.onAfterRunFiles();
      endOpening();
      // Lets a rejection that nobody handles surface while its mutant is still the one to blame.
      await nextTurn();
      vi.useRealTimers();
      vi.unstubAllGlobals();
      vi.unstubAllEnvs();
      vi.restoreAllMocks();
      forgetFixtures(anyTest);
      const reusable = await sweeper.sweep();
      if (!probe.report(takeModules(), packages.takeUse(), reusable)) return;
      const job = await probe.take();
      if (job?.reloadPackages) packages.reload();
      if (job) await runNext(job.file, this);
    }
  };
}
