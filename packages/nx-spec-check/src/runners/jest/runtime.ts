import type { Script } from 'node:vm';
import type { JestEnvironment } from '@jest/environment';
import type { Config } from '@jest/types';
import { installedVersion } from '../installed.js';
import { keepRemovable } from '../probe/removable.js';
import { canKeepAgenda } from './agenda.js';
import { watchCircus } from './circus.js';
import { scriptOnce } from './compiled.js';
import { hasCustomEnvironment } from './environments.js';
import { Hurry } from './hurry.js';
import { load } from './load.js';
import type { Load } from './sandbox.js';
import { sandboxOf } from './sandboxes.js';
import { session } from './session.js';
import type { Transformer } from './shared-transforms.js';
import { statelessHelper, withoutReports, withoutStacks } from './shortcuts.js';
import { watchSources } from './sources.js';

type Arguments = [
  config: Config.ProjectConfig,
  environment: JestEnvironment,
  resolver: unknown,
  transformer: Transformer,
  sources: Map<string, string>,
  coverage: unknown,
  testFile: string,
];

const { default: Runtime } = load('@jest/core', 'jest-runtime') as {
  default: new (...args: Arguments) => {
    requireInternalModule(from: string, to?: string): unknown;
    /** Jest 30.5 no longer has it. */
    createScriptFromCode(source: string, file: string): unknown;
  };
};
const MAKES_SCRIPTS = Number.parseInt(installedVersion(process.cwd(), 'jest')) < 30;
const FRAMEWORK = /jest-(?:circus|each)/;
const plainStack: unknown = Reflect.get(Error, 'prepareStackTrace');

/** The runtime is built after any test environment, a docblock's too, and before the first set-up file. */
export default class ProbedRuntime extends Runtime {
  readonly #errors: ErrorConstructor;
  /** In a sandbox that is kept, loads the packages that the test framework uses. */
  readonly #lasting?: Load;
  #declaring = true;

  constructor(...args: Arguments) {
    super(...args);
    const [config, environment, , transformer, sources, , testFile] = args;
    const { probe } = session;
    this.#errors = environment.global.Error;
    session.sources = watchSources(sources, !session.stock);
    if (!probe?.recording) return;
    if (!session.stock) keepRemovable(environment.global.Object);
    this.#lasting = sandboxOf(environment)?.loader(() => {
      const keeper = new Runtime(...args);
      return (from, name) => keeper.requireInternalModule(from, name);
    });
    session.transforms?.watch(transformer, session.imports);
    probe.equip(environment.global);
    session.timers.watch(environment.global);
    if (
      probe.recording.job.sleeps &&
      !hasCustomEnvironment(config, sources.get(testFile) ?? '') &&
      canKeepAgenda()
    )
      session.hurry = new Hurry(probe.recording, environment.global);
    const inner = environment.handleTestEvent?.bind(environment);
    const watch = watchCircus(probe.recording, environment.global);
    environment.handleTestEvent = (event, state) => {
      // Mapping stacks to their sources would take a third of a job, and only their files are ever read.
      if (event.name === 'setup')
        for (const owner of [Error, environment.global.Error])
          Reflect.set(owner, 'prepareStackTrace', plainStack);
      if (event.name === 'run_start') this.#declaring = false;
      // From here on, it is Jest that reads the clock.
      if (event.name === 'run_finish') session.hurry?.finish();
      watch(event, state);
      return inner?.(event as never, state);
    };
  }

  override requireInternalModule(from: string, to?: string): unknown {
    if (from.endsWith('source-map-support.js')) return { install() {} };
    // The stock engine is what the shortcuts are checked against.
    if (session.stock) return super.requireInternalModule(from, to);
    if (to === undefined) return withoutReports(super.requireInternalModule(from));
    const lasts = FRAMEWORK.test(from) && /^[@a-z]/.test(to) && !FRAMEWORK.test(to);
    const loaded =
      lasts && this.#lasting
        ? this.#lasting(from, to)
        : (statelessHelper(from, to) ?? super.requireInternalModule(from, to));
    return to === 'jest-util' && FRAMEWORK.test(from)
      ? withoutStacks(loaded as never, this.#errors, () => this.#declaring)
      : loaded;
  }

  override createScriptFromCode(source: string, file: string): unknown {
    const compile = (code: string) => super.createScriptFromCode(code, file) as Script;
    return MAKES_SCRIPTS && !session.stock ? scriptOnce(source, file, compile) : compile(source);
  }
}
