import { normalize } from 'node:path';
import type { Reporter, TestCase, TestModule, TestSpecification, TestSuite, Vitest } from 'vitest/node';
import type { RunFault, TestOutcome, TestStatus } from '../../trace/model.js';
import { handOver } from './raw-run.js';
import { leaveOutKnown } from './vitest-known.js';
import { asWithoutRelay, Relay } from './vitest-relay.js';

export default class OutcomesReporter implements Reporter {
  #known: readonly TestOutcome[] = [];
  readonly #relay = new Relay();

  async onInit(vitest: Vitest): Promise<void> {
    // A snapshot that this run wrote would prove nothing, and an inline one would edit the user's test.
    for (const { config } of [vitest, ...vitest.projects]) config.snapshotOptions.updateSnapshot = 'none';
    this.#known = await leaveOutKnown(vitest);
  }

  onTestRunStart(files: readonly TestSpecification[]): void {
    this.#relay.takeOver(files);
  }

  async onTestRunEnd(
    modules: readonly TestModule[],
    unhandled: readonly { message: string }[],
  ): Promise<void> {
    const ran = new Set(modules.map(({ moduleId }) => normalize(moduleId)));
    const tests = modules.flatMap((module) =>
      [...module.children.allTests()].map((test, index) => ({
        file: module.moduleId,
        line: test.location?.line,
        index,
        titles: titlesOf(test),
        status: statusOf(test),
      })),
    );
    handOver({
      tests: [...tests, ...this.#known.filter(({ file = '' }) => !ran.has(file))],
      faults: [
        ...modules.flatMap(faultsOf),
        ...unhandled.map(({ message }) => ({
          kind: 'run-failed' as const,
          message: asWithoutRelay(message),
        })),
      ],
    });
    await this.#relay.close();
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
