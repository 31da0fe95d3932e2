import { join } from 'node:path';
import timers from 'node:timers';
import { fileURLToPath } from 'node:url';
import type { Config } from '@jest/types';
import type { default as JestRunner, Test, TestRunnerContext, TestWatcher } from 'jest-runner';
import { BuiltIns, platform } from '../probe/built-ins.js';
import { Probe } from '../probe/probe.js';
import { hostSettings } from '../protocol.js';
import { compileFunctionsOnce } from './compiled.js';
import { importsOf } from './imports.js';
import { load } from './load.js';
import { keepSandbox } from './sandboxes.js';
import { session } from './session.js';
import { SharedTransforms } from './shared-transforms.js';

const { default: Runner } = load('@jest/core', 'jest-runner') as {
  default: typeof JestRunner.default;
};

/** A Jest runner that takes its work from the probe. Each job has a runtime of its own, as in any Jest run. */
export default class ProbedRunner {
  readonly supportsEventEmitters = true;
  readonly #runner;
  readonly #globalSetup: boolean;

  constructor(globalConfig: Config.GlobalConfig, context: TestRunnerContext) {
    const settled = {
      updateSnapshot: 'none',
      randomize: false,
      noStackTrace: true,
      testNamePattern: undefined,
    } as const;
    this.#globalSetup = Boolean(globalConfig.globalSetup);
    this.#runner = new Runner({ ...globalConfig, ...settled }, context);
    this.#runner.on('test-file-failure', ([, error]) => session.probe?.recording?.fileFailed(error));
  }

  on(): () => void {
    return () => {};
  }

  async runTests(tests: Test[], watcher: TestWatcher): Promise<void> {
    const contexts = new Map(
      tests.map(({ context }) => [context, { ...context, config: probed(context.config) }]),
    );
    const byFile = new Map(
      tests
        .toReversed()
        .map((test) => [
          slashed(test.path),
          { ...test, context: contexts.get(test.context) ?? test.context },
        ]),
    );
    session.serve = () => this.#serve(byFile, watcher);
    if (session.stock) return session.serve();
    if (!hostSettings().stock) takeShortcuts([...contexts.values()].map(({ config }) => config));
    const globalSetup = this.#globalSetup || tests.some(({ context }) => Boolean(context.config.globalSetup));
    session.listing.resolve(
      tests.every(({ context }) => context.config.testRunner.includes('jest-circus'))
        ? {
            kind: 'files',
            lanes: Object.fromEntries([...byFile.keys()].map((file) => [file, ''])),
            globalSetup,
            ...session.config,
          }
        : { kind: 'unsupported', reason: 'Jest runs without jest-circus' },
    );
    return session.release.promise;
  }

  async #serve(tests: ReadonlyMap<string, Test>, watcher: TestWatcher): Promise<void> {
    const probe = (session.probe = new Probe(() => session.hurry?.refuseReachOut()));
    // Every sandbox is handed the same modules and classes of Node.
    const shared = new BuiltIns(platform());
    for (let job = await probe.take(); job; job = await probe.take()) {
      const test = tests.get(job.file);
      session.imports = () => (test ? importsOf(test) : []);
      if (test) await this.#runner.runTests([test], watcher, { serial: true });
      session.hurry?.finish();
      const reusable = (await session.timers.settle(0)) && shared.restore();
      // What the tests left running may have tried to reach out until now.
      const hurried = session.hurry?.outcome;
      session.hurry = undefined;
      if (!probe.report(session.sources, { residue: 'none', hurried }, reusable)) return;
    }
  }
}

function takeShortcuts(configs: readonly Config.ProjectConfig[]): void {
  compileFunctionsOnce();
  configs.forEach(keepSandbox);
  const { scratch, incremental, since } = hostSettings();
  // These go by the files that a job has read, which must not be a matter of chance.
  if (!incremental && !since) session.transforms = new SharedTransforms(join(scratch, 'transforms'));
  // A timer from here would outlive its job, and reach into the next one's globals.
  session.timers.watch(timers);
}

function probed(config: Config.ProjectConfig): Config.ProjectConfig {
  return {
    ...config,
    runtime: fileURLToPath(new URL('./runtime.js', import.meta.url)),
    // Instrumented code does not type-check.
    transform: config.transform.map(([pattern, path, options]) => [
      pattern,
      path,
      /ts-jest|jest-preset-angular/.test(path) ? { ...options, diagnostics: false } : options,
    ]),
  };
}

function slashed(path: string): string {
  return path.replaceAll('\\', '/');
}
