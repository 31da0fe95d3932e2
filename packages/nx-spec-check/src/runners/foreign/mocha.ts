import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { resolveFrom } from '../installed.js';
import { CHECKS } from '../marks/names.js';
import { ERROR_MARKS, forgetPurposes } from '../probe/error-marks.js';
import { bodyFailure, hookFailure } from '../probe/failure.js';
import type { Folders, ForeignFailure, ForeignFailures } from './failures.js';

interface Runnable {
  readonly type: string;
  readonly file?: string;
  readonly ctx?: { readonly currentTest?: Runnable };
  readonly parent?: { eachTest(visit: (test: Runnable) => void): void };
  fullTitle(): string;
}

/** Gives what lists the failures of the Mocha in this process. */
export function watchMocha(folders: Folders): () => ForeignFailures {
  const { Runner } = createRequire(import.meta.url)(resolveFrom(process.cwd(), 'mocha')) as {
    Runner: { prototype: Record<'fail' | 'run' | 'runTest', (...args: never[]) => unknown> };
  };
  const failures = new Map<string, ForeignFailure>();
  /** The test that set going whatever runs now. */
  const starter = new AsyncLocalStorage<Runnable | undefined>();
  let atWork = true;
  let stray = false;
  let running: Runnable | undefined;
  for (const [name, value] of Object.entries(ERROR_MARKS)) Object.defineProperty(globalThis, name, { value });
  Object.defineProperty(globalThis, CHECKS, { value: () => (atWork = false) });
  Runner.prototype.run = new Proxy(Runner.prototype.run, {
    apply(run, runner, args) {
      // Mocha emits the event again without its own listener. With any other, the tests handle the error.
      process.on('unhandledRejection', () => (stray ||= process.listenerCount('unhandledRejection') === 1));
      // Mocha fails the running test with whatever is thrown meanwhile.
      process.on('uncaughtExceptionMonitor', () => (stray ||= (starter.getStore() ?? running) !== running));
      return Reflect.apply(run, runner, args) as unknown;
    },
  });
  Runner.prototype.runTest = new Proxy(Runner.prototype.runTest, {
    apply(runTest, runner: { test: Runnable }, [goOn]: [(error: unknown) => void]) {
      [atWork, running] = [true, runner.test];
      forgetPurposes();
      // The hooks that follow are not this test's doing.
      const leave = (error: unknown) => starter.run(undefined, goOn, error);
      return starter.run(running, () => Reflect.apply(runTest, runner, [leave]) as unknown);
    },
  });
  Runner.prototype.fail = new Proxy(Runner.prototype.fail, {
    apply(fail, runner, args: [Runnable, unknown]) {
      const [test, error] = args;
      const testFile = test.file?.replaceAll('\\', '/') ?? '\0';
      const isHook = test.type !== 'test';
      // Stryker reports a hook under the test that it ran for.
      const id = (test.ctx?.currentTest ?? test).fullTitle();
      const earlier = failures.get(id);
      const { status } =
        earlier ?? (isHook ? hookFailure(error) : bodyFailure(error, { ...folders, testFile }));
      const hooked = [...(earlier?.hooked ?? [])];
      if (isHook) test.parent?.eachTest((each) => hooked.push(each.fullTitle()));
      failures.set(id, { id, status, untidy: atWork || isHook, hooked });
      return Reflect.apply(fail, runner, args) as unknown;
    },
  });
  return () => ({ failures: [...failures.values()], stray });
}
