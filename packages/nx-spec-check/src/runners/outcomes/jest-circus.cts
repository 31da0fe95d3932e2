// CommonJS, with an extension that no usual `transform` matches: Jest loads this through the user's transformers.
import type { TestResult } from '@jest/reporters';
import type { Circus } from '@jest/types';

interface Environment {
  handleTestEvent?: (event: Circus.Event, state: Circus.State) => unknown;
}
type Arguments = [
  globalConfig: unknown,
  config: unknown,
  environment: Environment,
  runtime: unknown,
  testPath: string,
];
type RunFile = (...args: Arguments) => Promise<TestResult>;

/**
 * Jest's own test framework, with three things put right: Jest 29 reports `it.failing` as a plain pass, a test
 * made by a helper gets the helper's line, and `randomize` reorders the results.
 */
export = async function runFile(...args: Arguments): Promise<TestResult> {
  const [, , environment, , testPath] = args;
  const own = environment.handleTestEvent?.bind(environment);
  let declared: Circus.TestEntry[] = [];
  let reported: Circus.TestEntry[] = [];
  const lines = new Map<Circus.TestEntry, number | undefined>();
  environment.handleTestEvent = (event, state) => {
    if (event.name === 'run_start') {
      declared = testsOf(state.rootDescribeBlock);
      for (const test of declared) lines.set(test, lineIn(testPath, test.asyncError as Error));
    }
    if (event.name === 'run_finish') reported = testsOf(state.rootDescribeBlock);
    return own?.(event, state);
  };
  const loaded = module.require(process.env['NX_SPEC_CHECK_CIRCUS'] ?? '') as RunFile | { default: RunFile };
  const circus = 'default' in loaded ? loaded.default : loaded;
  const result = await circus(...args);
  const results = new Map(reported.map((test, at) => [test, result.testResults[at]]));
  const testResults = declared.flatMap((test) => {
    const [outcome, line] = [results.get(test), lines.get(test)];
    return outcome ? { ...outcome, failing: test.failing, location: line ? { line, column: 1 } : null } : [];
  });
  return { ...result, testResults };
};

function testsOf(node: Circus.DescribeBlock | Circus.TestEntry): Circus.TestEntry[] {
  return node.type === 'test' ? [node] : Array.from(node.children).flatMap(testsOf);
}

function lineIn(file: string, { stack = '' }: Error): number | undefined {
  const line = Number.parseInt(stack.split(`${file}:`)[1] ?? '');
  return line > 0 ? line : undefined;
}
