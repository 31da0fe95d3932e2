import type { Reporter, TestCase, TestModule, TestSuite, Vitest } from 'vitest/node';
import type { RunFault, TestStatus } from '../../trace/model.js';
import { handOver } from './raw-run.js';

export default class OutcomesReporter implements Reporter {
  onInit(vitest: Vitest): void {
    // A snapshot that this run wrote would prove nothing, and an inline one would edit the user's test.
    for (const { config } of [vitest, ...vitest.projects]) config.snapshotOptions.updateSnapshot = 'none';
  }

  onTestRunEnd(modules: readonly TestModule[], unhandled: readonly { message: string }[]): void {
    handOver({
      tests: modules.flatMap((module) =>
        [...module.children.allTests()].map((test, index) => ({
          file: module.moduleId,
          line: test.location?.line,
          index,
          titles: titlesOf(test),
          status: statusOf(test),
        })),
      ),
      faults: [
        ...modules.flatMap(faultsOf),
        ...unhandled.map(({ message }) => ({ kind: 'run-failed' as const, message })),
      ],
    });
  }
}

function titlesOf({ parent, name }: TestCase | TestSuite): string[] {
  return parent.type === 'module' ? [name] : [...titlesOf(parent), name];
}

function statusOf(test: TestCase): TestStatus {
  const { state } = test.result();
  if (state === 'failed') return 'failed';
  if (state === 'passed') return test.options.fails ? 'expected-failure' : 'passed';
  return test.options.mode === 'todo' ? 'todo' : 'skipped';
}

function faultsOf(module: TestModule): RunFault[] {
  const kind = module.children.size === 0 ? 'load-failed' : 'run-failed';
  return [module, ...module.children.allSuites()]
    .flatMap((suite) => suite.errors())
    .map(({ message }) => ({ kind, message, file: module.moduleId }));
}
