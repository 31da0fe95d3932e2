import { createRequire } from 'node:module';
import type { JestEnvironment } from '@jest/environment';
import type { Config } from '@jest/types';
import { LANGUAGE, withClasses } from '../probe/built-ins.js';
import { Snapshot } from '../probe/snapshot.js';
import { MATCHERS } from './expect-hook.js';

/** Loads one of Jest's own modules into a sandbox. */
export type Load = (from: string, name: string) => unknown;

type JestUtil = { installCommonGlobals(scope: object, globals: object): object };

/** Jest 30 holds on to every value that a global has had. */
const MAX_JOBS = 200;

/**
 * A `node` environment that serves job after job, with Jest's assertion library loaded in it. Each job still has a
 * runtime of its own, so the project's modules, its packages, mocks and the test framework's state start anew.
 */
export class Sandbox {
  readonly environment: JestEnvironment;
  readonly #config: Config.ProjectConfig;
  readonly #util: JestUtil;
  #clean?: {
    readonly load: Load;
    readonly snapshots: readonly Snapshot[];
    readonly resetSerializers: () => void;
  };
  #jobs = 1;

  constructor(environment: JestEnvironment, config: Config.ProjectConfig) {
    this.environment = Object.assign(environment, { teardown: () => Promise.resolve() });
    this.#config = config;
    this.#util = createRequire(config.testEnvironment)('jest-util') as JestUtil;
  }

  /**
   * Gives what loads the modules that outlive a job. The first call has to come before any of the project's code.
   * @param lasting Makes a loader whose runtime is never torn down.
   */
  loader(lasting: () => Load): Load {
    return (this.#clean ??= this.#capture(lasting())).load;
  }

  /** Puts it back as it was before its first job. Returns whether it can take another. */
  renew(): boolean {
    if (!this.#clean || this.#jobs++ >= MAX_JOBS) return false;
    const { fakeTimers, fakeTimersModern, moduleMocker, global } = this.environment;
    fakeTimersModern?.useRealTimers();
    fakeTimers?.useRealTimers();
    fakeTimers?.reset();
    this.#clean.resetSerializers();
    if (this.#clean.snapshots.some((snapshot) => snapshot.restore() === 'stuck')) return false;
    // The timers hold on to this mocker.
    if (moduleMocker) Object.assign(moduleMocker, Reflect.construct(moduleMocker.constructor, [global]));
    // These are deep copies, `process` and the config's `globals`, so they are made again.
    const scope = Object.create({ Symbol, Date }) as object;
    Object.assign(global, this.#util.installCommonGlobals(scope, this.#config.globals));
    return true;
  }

  #capture(load: Load) {
    const { environment } = this;
    const scope = environment.global as unknown as Record<PropertyKey, unknown>;
    const { testRunner } = this.#config;
    const { jestExpect } = load(testRunner, '@jest/expect') as { jestExpect: { not: object } };
    const { getSerializers } = load(testRunner, 'jest-snapshot') as { getSerializers(): unknown[] };
    const serializers = [...getSerializers()];
    const objects = [
      environment,
      scope,
      ...withClasses(LANGUAGE.map((name) => scope[name])),
      jestExpect,
      jestExpect.not,
      ...containers(scope[MATCHERS]),
    ];
    return {
      load,
      snapshots: objects.map((object) => new Snapshot(object)),
      resetSerializers: () => void getSerializers().splice(0, Infinity, ...serializers),
    };
  }
}

/** This object, and all the objects and arrays within it. */
function containers(value: unknown): object[] {
  return typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(containers)] : [];
}
