import { AsyncLocalStorage } from 'node:async_hooks';
import type { Circus } from '@jest/types';
import { hookFailure } from '../probe/failure.js';
import type { Recording } from '../probe/recording.js';
import { quietFailures, watchMatchers } from './expect-hook.js';
import { impatient } from './impatient.js';

type Node = Circus.DescribeBlock | Circus.TestEntry;

const ASSERTED = { status: 'asserted', message: 'An assertion failed' } as const;
/** The test that set going whatever runs now. */
const starter = new AsyncLocalStorage<Circus.TestEntry>();

/** Turns the events of one test file into calls on its recording. */
export function watchCircus(
  recording: Recording,
  scope: object,
): (event: Circus.Event, state: Circus.State) => void {
  let positions = new Map<Node, number>();
  let patience: number | undefined;
  let strays = 0;
  let endBody: (() => void) | undefined;
  const positionsIn = (block: Node) => testsOf(block).flatMap((test) => positions.get(test) ?? []);
  /** How many quiet failures the running test had when its body ended. */
  let ownQuiet = 0;
  const blameHooks = () => {
    const error = quietFailures(scope)[ownQuiet];
    if (error) recording.failed(hookFailure(error));
  };

  return (event, state) => {
    switch (event.name) {
      case 'run_start': {
        const tests = testsOf(state.rootDescribeBlock);
        positions = new Map(tests.map((test, position) => [test, position]));
        const wanted = recording.collected(tests.map(titlesOf));
        arrange(
          state.rootDescribeBlock,
          (test) => wanted.has(positions.get(test) ?? -1),
          recording.job.reverse === true,
        );
        watchMatchers(scope, (value) => recording.saw(value));
        break;
      }
      case 'run_describe_start':
        recording.beginSuite(positionsIn(event.describeBlock));
        break;
      case 'test_start': {
        const limits = recording.beginTest(positions.get(event.test) ?? -1);
        if (!limits) event.test.mode = 'skip';
        patience = limits?.patience;
        strays = ownQuiet = 0;
        break;
      }
      case 'test_fn_start': {
        const { test } = event;
        const failed = Promise.withResolvers<void>();
        endBody = failed.resolve;
        blameHooks();
        recording.inBody(true);
        test.fn = new Proxy(patience ? impatient(test.fn, patience, failed.promise) : test.fn, {
          apply: (body, self, args) => starter.run(test, () => Reflect.apply(body, self, args) as unknown),
        });
        break;
      }
      case 'test_fn_failure':
      case 'test_fn_success':
        if (event.name === 'test_fn_failure') recording.bodyFailed(event.error);
        recording.inBody(false);
        ownQuiet = quietFailures(scope).length;
        if (ownQuiet > 0) recording.failed(ASSERTED);
        break;
      case 'hook_success':
        blameHooks();
        break;
      case 'error':
        // An `expect` in a callback fails as an uncaught error, also when its test has long ended.
        strays++;
        if (hasOutlived(starter.getStore(), state)) recording.fileFailed(event.error);
        else {
          recording.bodyFailed(event.error);
          recording.abandoned();
          endBody?.();
        }
        break;
      case 'hook_failure':
        if (event.test) recording.failed(hookFailure(event.error));
        else if (event.describeBlock && event.hook.type === 'beforeAll')
          recording.suiteFailed(positionsIn(event.describeBlock), event.error);
        else recording.fileFailed(event.error, event.describeBlock && positionsIn(event.describeBlock));
        break;
      case 'test_skip':
      case 'test_todo':
        recording.endTest(true);
        event.test.errors = [];
        break;
      case 'test_done':
        // What no event announced is a count of assertions.
        if (event.test.errors.length > strays) recording.failed(ASSERTED);
        recording.endTest();
        // Left in place, errors would be formatted, and retried.
        event.test.errors = [];
        break;
      case 'run_finish':
        if (state.unhandledErrors.length > 0) recording.fileFailed([state.unhandledErrors[0]].flat()[0]);
        state.unhandledErrors = [];
        break;
    }
  };
}

function hasOutlived(test: Circus.TestEntry | undefined, { currentlyRunningTest }: Circus.State): boolean {
  return test !== undefined && test !== currentlyRunningTest;
}

function testsOf(node: Node): Circus.TestEntry[] {
  return node.type === 'test' ? [node] : Array.from(node.children).flatMap(testsOf);
}

function titlesOf(node: Node): string[] {
  return node.parent ? [...titlesOf(node.parent), node.name] : [];
}

/** Leaves only the wanted tests, to run one at a time, so that each step has one owner. */
function arrange(
  block: Circus.DescribeBlock,
  wanted: (test: Circus.TestEntry) => boolean,
  reverse: boolean,
): void {
  block.children = block.children.filter((child) => {
    if (child.type === 'test') return wanted(Object.assign(child, { concurrent: false })) && !child.failing;
    arrange(child, wanted, reverse);
    return child.children.length > 0;
  });
  if (reverse) block.children.reverse();
}
