import { createRequire } from 'node:module';
import type { EnvironmentContext, JestEnvironment, JestEnvironmentConfig } from '@jest/environment';
import type { Config } from '@jest/types';
import { Sandbox } from './sandbox.js';

const NODE_ENVIRONMENT = /node_modules[\\/]jest-environment-node[\\/]build[\\/]index\.js$/;

const sandboxes = new Map<Config.ProjectConfig, Sandbox>();

/** Has Jest's own `node` environment come out of a sandbox that is kept. Any other is made anew for each job. */
export function keepSandbox(config: Config.ProjectConfig): void {
  // Jest would load a snapshot resolver for the first job only, and no later one would be seen to rest on it.
  if (!NODE_ENVIRONMENT.test(config.testEnvironment) || config.snapshotResolver || config.detectLeaks) return;
  const exported = createRequire(import.meta.url)(config.testEnvironment) as {
    default: typeof JestEnvironment;
  };
  exported.default = new Proxy(exported.default, {
    construct(target, args: [JestEnvironmentConfig, EnvironmentContext], like) {
      const make = () => Reflect.construct(target, args, like) as JestEnvironment;
      if (args[0].projectConfig !== config || 'jest-environment' in args[1].docblockPragmas) return make();
      let sandbox = sandboxes.get(config);
      if (!sandbox?.renew()) sandboxes.set(config, (sandbox = new Sandbox(make(), config)));
      return sandbox.environment;
    },
  });
}

export function sandboxOf(environment: JestEnvironment): Sandbox | undefined {
  return [...sandboxes.values()].find((sandbox) => sandbox.environment === environment);
}
