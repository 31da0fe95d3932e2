import { createRequire } from 'node:module';

/** Jest's internals use these, and they keep no state. */
const STATELESS = new Set([
  '@jridgewell/trace-mapping',
  'ansi-styles',
  'braces',
  'dedent',
  'diff-sequences',
  'escape-string-regexp',
  'jest-diff',
  'jest-message-util',
  'micromatch',
  'natural-compare',
  'picomatch',
  'pure-rand',
  'semver',
  'slash',
  'stack-utils',
]);

const helpers = new Map<string, unknown>();

/** Jest would evaluate such a package anew in every sandbox. Gives nothing for any other. */
export function statelessHelper(from: string, name: string): unknown {
  if (!STATELESS.has(name)) return undefined;
  const key = `${from}\0${name}`;
  if (!helpers.has(key)) helpers.set(key, createRequire(from)(name));
  return helpers.get(key);
}

interface JestUtil {
  readonly ErrorWithStack: new (...args: unknown[]) => Error;
}

/** Jest takes a stack for each test and hook that a file declares, to show where it stands. Nobody reads those. */
export function withoutStacks(util: JestUtil, errors: ErrorConstructor, declaring: () => boolean): JestUtil {
  const value = new Proxy(util.ErrorWithStack, {
    construct: (target, args: unknown[], like) =>
      declaring()
        ? Object.assign(Object.create(errors.prototype) as Error, { message: args[0] ?? '', stack: '' })
        : Reflect.construct(target, args, like),
  });
  return Object.create(util, { ErrorWithStack: { value } }) as JestUtil;
}

/** The test framework would copy each test's result for the reporters. */
export function withoutReports(framework: unknown): unknown {
  const { initialize } = framework as { initialize?: (options: object) => unknown };
  if (!initialize) return framework;
  const value = (options: object) => initialize({ ...options, sendMessageToJest: undefined });
  return Object.create(framework as object, { initialize: { value } });
}
