// Vitest and its workers can start while Stryker instruments, unless something in them might read a source too soon.
import type { ViteUserConfig } from 'vitest/config';
import type { Vitest } from 'vitest/node';
import { isCustom } from './environments.js';

/** Vite's and Vitest's own plugins, and those of a new Nx project. None reads a source until a test imports it. */
const PATIENT =
  /^(?:vitest\b|vite:(?:react|vue)\b|nx-vite-ts-paths$|nx-copy-assets-plugin$|vite-tsconfig-paths$)/;
const PRELOADS = /--(?:import|require|(?:experimental-)?loader)|(?:^|\s)-r/;

/** A plugin that holds up Vitest's start, before any other plugin's hook, unless the config is known to allow for it. */
export function holdUp(instrumented: Promise<void>) {
  const handler = async (config: ViteUserConfig) => {
    if (!isPatient(config)) await instrumented;
  };
  return { name: 'vitest:nx-spec-check', enforce: 'pre', config: { order: 'pre', handler } } as const;
}

function isPatient({ plugins = [], server, environments, test = {} }: ViteUserConfig): boolean {
  const all = (plugins as unknown[]).flat(Infinity).filter(Boolean) as { name?: string }[];
  const { projects, workspace, includeSource, deps, browser } = test as typeof test & { workspace?: unknown };
  const eager = [
    server?.warmup,
    environments,
    projects,
    workspace,
    includeSource,
    deps?.optimizer,
    browser?.enabled,
  ];
  return all.every(({ name = '' }) => PATIENT.test(name)) && !eager.some(Boolean);
}

/** Whether a worker runs none of the user's code before its first job. */
export function startsClean(vitest: Vitest, environments: readonly string[]): boolean {
  const loads = [vitest, ...vitest.projects].flatMap(({ config }) => [
    ...[config.globalSetup, config.snapshotSerializers, config.snapshotEnvironment, config.execArgv].flat(),
    typeof config.diff === 'string',
    config.experimental?.openTelemetry?.enabled,
    ...[process.env, config.env].map((env) => PRELOADS.test(env?.['NODE_OPTIONS'] ?? '')),
  ]);
  return !loads.some(Boolean) && !environments.some(isCustom);
}
