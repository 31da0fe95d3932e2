import type { AggregatedResult, TestResult } from '@jest/reporters';
import type { RunFault, TestStatus } from '../../trace/model.js';
import { handOver } from './raw-run.js';

export default class OutcomesReporter {
  onRunComplete(_contexts: unknown, { testResults: files }: AggregatedResult): void {
    handOver({
      tests: files.flatMap(({ testFilePath, testResults }) =>
        testResults.map((test, index) => ({
          file: testFilePath,
          line: test.location?.line,
          index,
          titles: [...test.ancestorTitles, test.title],
          status: statusOf(test),
        })),
      ),
      faults: files.flatMap(faultsOf),
    });
  }
}

function statusOf({ status, failing }: TestResult['testResults'][number]): TestStatus {
  if (status === 'passed') return failing ? 'expected-failure' : 'passed';
  return status === 'failed' || status === 'todo' ? status : 'skipped';
}

function faultsOf({ testExecError, testFilePath, testResults }: TestResult): RunFault[] {
  if (!testExecError) return [];
  const kind = testResults.length === 0 ? 'load-failed' : 'run-failed';
  return [{ kind, message: testExecError.message || (testExecError.stack ?? ''), file: testFilePath }];
}
