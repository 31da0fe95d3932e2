import type { RunFault } from '../model.js';
import { failuresIn, statusOf } from './case-status.js';
import type { Case, Dialect } from './dialects.js';
import type { Element } from './xml.js';

const HIDDEN_FAILURE = 'Look at the output of the test run for a hook, a describe or a file that failed.';

/** Holds a report's own totals against its test cases. Where they differ, it hides something. */
export function distrust(root: Element, cases: readonly Case[], dialect: Dialect): RunFault[] {
  const hidden = hiddenFailures(root);
  return [
    ...(hidden.missing > 0 ? [noTestFor(hidden.missing)] : []),
    ...(dialect.name === 'jest' ? hiddenTodos(cases) : []),
    ...(dialect.name === 'node' ? nodeTotals(root, cases, hidden.missing > 0) : []),
  ];
}

function noTestFor(count: number): RunFault {
  const message = `The report counts ${count === 1 ? 'a failure' : `${count} failures`} with no test to show for it.`;
  return { kind: 'run-failed', message, fix: HIDDEN_FAILURE };
}

function hiddenFailures(element: Element): { shown: number; missing: number } {
  if (element.name === 'testcase')
    return {
      shown: Math.max(failuresIn(element).length, Number(statusOf(element) === 'failed')),
      missing: 0,
    };
  const inner = element.children.filter(({ name }) => name.startsWith('test')).map(hiddenFailures);
  const shown = inner.reduce((sum, each) => sum + each.shown, 0);
  const below = inner.reduce((sum, each) => sum + each.missing, failuresIn(element).length);
  const counted = (Number(element.attributes.failures) || 0) + (Number(element.attributes.errors) || 0);
  return { shown, missing: Math.max(below, counted - shown) };
}

/** jest-junit writes `it.todo` as a pass, but leaves it out of the suite's count. */
function hiddenTodos(cases: readonly Case[]): RunFault[] {
  const tests = cases.filter(
    ({ element }) =>
      !/^\s*Test (?:execution failure|suite failed to run)/.test(element.attributes.classname ?? ''),
  );
  return [...Map.groupBy(tests, ({ suites }) => suites.at(-1))].flatMap(([suite, own]) => {
    const counted = Number(suite?.attributes.tests);
    if (!(own.length > counted)) return [];
    return {
      kind: 'bad-report',
      message: `The suite that starts with "${own[0]?.element.attributes.name}" counts ${counted} tests and lists ${own.length}. jest-junit writes it.todo as a pass, so its passes cannot be trusted.`,
      fix: 'Turn each it.todo into it.skip, or leave out "junit" so that spec-check runs Jest itself.',
    };
  });
}

/** node:test gives its true totals only in comments. A test with subtests, or an empty describe, is not what it seems. */
function nodeTotals(root: Element, cases: readonly Case[], told: boolean): RunFault[] {
  const totals = new Map(root.children.map(({ text = '' }) => text.trim().split(' ') as [string, string]));
  const total = (name: string) => Number(totals.get(name));
  const having = (status: string) => cases.filter(({ element }) => statusOf(element) === status).length;
  const unshown = total('fail') + total('cancelled') - having('failed');
  if (unshown > 0 && !told) return [noTestFor(unshown)];
  if (!(having('passed') > total('pass'))) return [];
  const message = `The report counts ${total('pass')} passing tests and lists ${having('passed')}. node:test writes a describe without tests as a pass.`;
  return [{ kind: 'bad-report', message, fix: 'Remove the empty describe, or give it a test.' }];
}
