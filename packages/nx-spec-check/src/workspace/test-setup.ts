import { posix } from 'node:path';
import type { ProjectConfiguration, TargetConfiguration } from '@nx/devkit';
import type { TestSetup } from './model.js';
import { parseTestCommand } from './test-command.js';

interface TestOptions {
  command?: string | string[];
  commands?: (string | { command: string })[];
  args?: string | string[];
  cwd?: string;
  env?: Record<string, string>;
  jestConfig?: string;
  testTimeout?: number;
  configFile?: string;
  config?: string;
  mode?: string;
}

/** How a project runs Vitest or Jest: by its `test` target, or else by the first other that runs all its tests. */
export function testSetupOf({ root, targets = {} }: ProjectConfiguration): TestSetup | undefined {
  const rank = (name: string) => (name === 'test' ? 0 : /test/.test(name) ? 1 : 2);
  return Object.entries(targets)
    .filter(([name, { metadata }]) => !name.includes('--') && !metadata?.nonAtomizedTarget)
    .sort(([a], [b]) => rank(a) - rank(b) || a.length - b.length)
    .map(([, target]) => setupOf(root, target))
    .find((setup) => setup !== undefined);
}

function setupOf(root: string, target: TargetConfiguration): TestSetup | undefined {
  const options: TestOptions = {
    ...target.options,
    ...target.configurations?.[target.defaultConfiguration ?? ''],
  };
  switch (target.executor) {
    case '@nx/jest:jest': {
      // As that executor does, so that ts-node can load a config in a workspace of ES modules.
      const compiler = { moduleResolution: 'node10', module: 'commonjs', customConditions: null };
      const args = options.testTimeout ? [`--testTimeout=${options.testTimeout}`] : [];
      const env = { TS_NODE_COMPILER_OPTIONS: JSON.stringify(compiler) };
      return { runner: 'jest', cwd: '.', configFile: options.jestConfig, args, env };
    }
    case '@nx/vitest:test':
    case '@nx/vite:test': {
      const args = [`--root=${root}`, ...(options.mode ? [`--mode=${options.mode}`] : [])];
      return { runner: 'vitest', cwd: '.', configFile: options.configFile ?? options.config, args, env: {} };
    }
    case 'nx:run-script':
      return fromCommand(String(target.metadata?.['scriptContent'] ?? ''), root, {});
    case 'nx:run-commands': {
      const commands = options.commands?.map((each) => (typeof each === 'string' ? each : each.command));
      const command = commands?.join(' && ') ?? [options.command].flat().join(' ');
      return fromCommand([command, options.args ?? []].flat().join(' '), options.cwd || '.', options.env);
    }
    default:
      return undefined;
  }
}

function fromCommand(command: string, start: string, env: TestOptions['env']): TestSetup | undefined {
  const parsed = parseTestCommand(command.replace(/\{args[^}]*\}/g, ''));
  return (
    parsed && {
      ...parsed,
      cwd: posix.join(start, parsed.cwd, '.'),
      configFile: parsed.configFile && posix.join(start, parsed.configFile),
      env: { ...env, ...parsed.env },
    }
  );
}
