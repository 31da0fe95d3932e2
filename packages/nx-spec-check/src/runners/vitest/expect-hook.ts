import { types } from 'node:util';
import { describeRejection } from '../probe/describe-value.js';
import type { Retake } from '../probe/recording.js';

interface Assertion {
  /** Chai's store of an assertion's subject and modifiers. */
  readonly __flags: { object: unknown; promise?: string; poll?: boolean };
}

type Saw = (value: unknown) => Retake | undefined;

export interface Chai {
  readonly Assertion: { readonly prototype: { withTest?: (this: Assertion, ...args: unknown[]) => unknown } };
}

/** Vitest's `expect(value)` ends in `withTest`, before any matcher. Without that method no value is recorded. */
export function watchExpect(chai: Chai, saw: Saw): void {
  const { prototype } = chai.Assertion;
  const { withTest } = prototype;
  if (!withTest) return;
  prototype.withTest = function (...args) {
    const flags = this.__flags;
    const subject = flags.object;
    const retake = saw(subject);
    const assertion = withTest.apply(this, args) as Assertion;
    if (types.isPromise(subject) || typeof subject === 'function' || subject === null)
      watchSettled(assertion.__flags, saw, retake);
    return assertion;
  };
}

/** `resolves` and `rejects` put the outcome in the place of the promise, and `poll` each try's in that of `null`. */
function watchSettled(flags: Assertion['__flags'], saw: Saw, retake?: Retake): void {
  let subject = flags.object;
  Object.defineProperty(flags, 'object', {
    enumerable: true,
    configurable: true,
    get: () => subject,
    set(value: unknown) {
      subject = value;
      if (flags.promise) saw(flags.promise === 'rejects' ? describeRejection(value) : value);
      else if (flags.poll) retake?.(value);
    },
  });
}
