import { UserError } from '../../user-error.js';
import type { RunFault, TestOutcome, TestRun } from '../model.js';
import { failuresIn, statusOf } from './case-status.js';
import { dialectOf, isPath, type Case } from './dialects.js';
import { distrust } from './distrust.js';
import { badReport, readXml, type Element } from './xml.js';

/** The outcomes in one JUnit report, with files as it writes them. A report that cannot be trusted gives faults. */
export function parseJunit(xml: string, report?: string): TestRun {
  try {
    const { tests, faults } = parse(xml);
    return { tests, faults: faults.map((fault) => ({ ...fault, file: fault.file ?? report })) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      tests: [],
      faults: [{ kind: 'bad-report', message: error.message, fix: error.fix, file: report }],
    };
  }
}

function parse(xml: string): TestRun {
  const [root, second] = readXml(xml).filter(({ text }) => text === undefined);
  if (!root || !/^testsuites?$/.test(root.name) || second)
    throw badReport(
      'This is no JUnit report: it is not one <testsuites> or <testsuite> element.',
      'Name the file that the JUnit reporter of your test runner writes.',
    );
  const cases = casesIn(root, []);
  if (cases.length === 0)
    throw badReport(
      'This report holds no tests. A test file may have failed to load.',
      'Look at the output of the test run.',
    );
  const dialect = dialectOf(root, cases);
  const outcomes = cases.map((each) => {
    const { file, titles } = dialect.nameOf(each);
    return { element: each.element, file, titles, status: statusOf(each.element) };
  });
  const ran = new Set(outcomes.filter(({ status }) => status !== 'failed').map(({ file }) => file));
  const faults = new Map<string, RunFault>();
  const tests = outcomes.flatMap(({ element, file, titles, status }): TestOutcome | [] => {
    // node:test lists a file without tests as a test that passed.
    if (status === 'passed' && isFileItself(element, file)) return [];
    const fault = status === 'failed' ? faultOf(element, file, ran) : undefined;
    if (!fault)
      return { file, titles: titles.map((title) => title.trim()).filter((title) => title !== ''), status };
    faults.set(JSON.stringify(fault), fault);
    return [];
  });
  return { tests: withFailedHooks(tests), faults: [...faults.values(), ...distrust(root, cases, dialect)] };
}

function casesIn(element: Element, suites: readonly Element[]): Case[] {
  if (element.name === 'testcase') return [{ element, suites }];
  const inside = element.name === 'testsuite' ? [...suites, element] : suites;
  return element.children.flatMap((child) => casesIn(child, inside));
}

function isFileItself({ attributes: { name = '' } }: Element, file?: string): boolean {
  return name === file || (isPath(name) && file?.endsWith(name) === true);
}

/** Runners write a failure outside any test as a test of its own, whose name cites nothing. */
function faultOf(
  element: Element,
  file: string | undefined,
  ran: ReadonlySet<string | undefined>,
): RunFault | undefined {
  const { name = '', classname = '' } = element.attributes;
  const message = failuresIn(element)[0]?.attributes.message?.split('\n')[0] ?? '';
  const isFile = classname === 'Test suite failed to run' || isFileItself(element, file);
  if (isFile)
    return { kind: ran.has(file ?? name) ? 'run-failed' : 'load-failed', message, file: file ?? name };
  if (message === 'collection failure') return { kind: 'load-failed', message: name, file };
  const isOutside = classname === 'vitest unhandled errors' || name.startsWith('Test execution failure');
  return isOutside ? { kind: 'run-failed', message: name } : undefined;
}

/** Vitest reports a failed `beforeAll` on the describe, and the tests under it as skipped. */
function withFailedHooks(tests: readonly TestOutcome[]): readonly TestOutcome[] {
  const keyOf = ({ file, titles }: TestOutcome, depth = titles.length) =>
    [file, ...titles.slice(0, depth)].join('\n');
  const failed = new Set(tests.filter(({ status }) => status === 'failed').map((test) => keyOf(test)));
  if (failed.size === 0) return tests;
  const isUnderFailed = (test: TestOutcome) =>
    test.titles.some((_, depth) => depth > 0 && failed.has(keyOf(test, depth)));
  return tests.map((test) =>
    test.status === 'skipped' && isUnderFailed(test) ? { ...test, status: 'failed' } : test,
  );
}
