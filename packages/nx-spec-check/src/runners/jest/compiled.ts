// Calling a module's function again gives the same fresh state as compiling it anew, and keeps V8's machine code.
import vm, { type Context, type Script } from 'node:vm';
import { wired } from '../probe/switchboard.js';

/** An import goes through the runtime that compiled it, which lasts for one job. */
const MAY_IMPORT = /\bimport\s*[(/.]|\beval\b|\bFunction\s*\(/;

type Cache<T> = Map<string, { readonly source: string; readonly compiled: T }>;

const scripts: Cache<Pick<Script, 'runInContext'>> = new Map();

/** Jest 29 compiles a module to a script, which gives its function in any sandbox. */
export function scriptOnce(source: string, file: string, compile: (source: string) => Script) {
  return once(scripts, file, source, (code) => {
    const script = compile(code);
    const results = new WeakMap<Context, unknown>();
    return {
      runInContext(context, options) {
        if (!results.has(context)) results.set(context, script.runInContext(context, options));
        return results.get(context);
      },
    };
  });
}

/** Jest 30 compiles a module to a function of one sandbox. */
export function compileFunctionsOnce(): void {
  const { compileFunction } = vm;
  const caches = new WeakMap<Context, Cache<ReturnType<typeof compileFunction>>>();
  vm.compileFunction = (source, parameters, options) => {
    const { parsingContext: context, filename } = options ?? {};
    if (!context || !filename || !parameters?.includes('__filename'))
      return compileFunction(source, parameters, options);
    const cache = caches.get(context) ?? new Map();
    caches.set(context, cache);
    return once(cache, `${filename} ${parameters.join()}`, source, (code) =>
      compileFunction(code, parameters, options),
    );
  };
}

function once<T>(cache: Cache<T>, key: string, source: string, compile: (source: string) => T): T {
  const known = cache.get(key);
  if (known?.source === source) return known.compiled;
  const compiled = compile(wired(source));
  if (!MAY_IMPORT.test(source)) cache.set(key, { source, compiled });
  return compiled;
}
