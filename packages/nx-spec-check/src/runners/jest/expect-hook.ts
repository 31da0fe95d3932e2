import { describeRejection } from '../probe/describe-value.js';

type Matcher = (this: { promise?: string }, ...args: unknown[]) => unknown;

export const MATCHERS = Symbol.for('$$jest-matchers-object');

/** The failures of matchers that do not throw, as for a snapshot, since the last test ended. */
export function quietFailures(scope: object): readonly unknown[] {
  return (
    (scope as { [MATCHERS]?: { state: { suppressedErrors?: unknown[] } } })[MATCHERS]?.state
      .suppressedErrors ?? []
  );
}

/** Every Jest matcher, built in or added, sits in one table. Without that table no value is recorded. */
export function watchMatchers(scope: object, saw: (value: unknown) => void): void {
  const matchers =
    (scope as { [MATCHERS]?: { matchers: Record<string, Matcher> } })[MATCHERS]?.matchers ?? {};
  for (const [name, matcher] of Object.entries(matchers)) {
    // A proxy keeps the flags that Jest has put on the function.
    matchers[name] = new Proxy(matcher, {
      apply(target, context: { promise?: string }, args: unknown[]) {
        saw(context.promise === 'rejects' ? describeRejection(args[0]) : args[0]);
        return Reflect.apply(target, context, args);
      },
    });
  }
}
