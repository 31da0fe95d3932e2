import { createRequire } from 'node:module';
import type { JestEnvironment } from '@jest/environment';
import { resolveFrom } from '../installed.js';
import { watchCircus } from './circus.js';
import { session } from './session.js';

type Arguments = [
  config: unknown,
  environment: JestEnvironment,
  resolver: unknown,
  transformer: unknown,
  sources: Map<string, string>,
];

const { default: Runtime } = createRequire(import.meta.url)(
  resolveFrom(process.cwd(), 'jest', '@jest/core', 'jest-runtime'),
) as {
  default: new (...args: Arguments) => object;
};

/** The runtime is built after any test environment, a docblock's too, and before the first set-up file. */
export default class ProbedRuntime extends Runtime {
  constructor(...args: Arguments) {
    super(...args);
    const [, environment, , , sources] = args;
    const { probe } = session;
    session.sources = sources;
    if (!probe?.recording) return;
    probe.equip(environment.global);
    session.timers.watch(environment.global);
    const inner = environment.handleTestEvent?.bind(environment);
    const watch = watchCircus(probe.recording, environment.global);
    environment.handleTestEvent = (event, state) => {
      watch(event, state);
      return inner?.(event as never, state);
    };
  }
}
