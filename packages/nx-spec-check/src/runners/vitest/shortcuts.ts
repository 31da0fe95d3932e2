import vm from 'node:vm';
import { wired } from '../probe/switchboard.js';

const { defineProperty } = Object;
const MODULE_WRAPPER = "'use strict';async (";

/**
 * Vitest turns a module's code into a function each time that it loads it. Calling the same function again gives the
 * same fresh state, and keeps the machine code that V8 has made for it.
 */
export function compileModulesOnce(): void {
  const { runInThisContext } = vm;
  const compiled = new Map<string, { code: string; wrapper: unknown }>();
  vm.runInThisContext = (code, options) => {
    const file = typeof options === 'object' ? options.filename : undefined;
    if (file === undefined || !code.startsWith(MODULE_WRAPPER)) return runInThisContext(code, options);
    if (compiled.get(file)?.code !== code)
      compiled.set(file, { code, wrapper: runInThisContext(wired(code), options) });
    return compiled.get(file)?.wrapper;
  };
}

/**
 * Right after it has made a test's context, Vitest 4 or later changes the limit on stacks, takes one to show where the test
 * stands, and changes the limit back. Nobody reads that stack, and V8 takes none while the limit is an accessor.
 */
export function skipNextStack(): void {
  const limit = Error.stackTraceLimit;
  let writes = 0;
  defineProperty(Error, 'stackTraceLimit', {
    get: () => limit,
    set(value: number) {
      if (++writes === 2) defineProperty(Error, 'stackTraceLimit', { value, writable: true });
    },
  });
}
