import type { TestStatus } from '../model.js';
import type { Element } from './xml.js';

export function failuresIn({ children }: Element): Element[] {
  return children.filter(({ name }) => name === 'failure' || name === 'error');
}

export function statusOf(element: Element): TestStatus {
  const { attributes, children } = element;
  if (children.length === 0 && !(attributes.status ?? attributes.result ?? attributes.failure))
    return 'passed';
  const skipped = children.find(({ name }) => name === 'skipped')?.attributes;
  const stated = `${attributes.status} ${attributes.result}`;
  // node:test runs the body of a todo, and does not count its failure.
  if (skipped?.type === 'todo') return 'todo';
  if (failuresIn(element).length > 0 || attributes.failure !== undefined || /\b(?:fail|error)/i.test(stated))
    return 'failed';
  if (skipped) return skipped.type === 'pytest.xfail' ? 'expected-failure' : 'skipped';
  if (/\b(?:skip|notrun|disabled|pending|ignored|suppressed)/i.test(stated)) return 'skipped';
  // Playwright's `test.fail` leaves only an annotation.
  const properties = children.find(({ name }) => name === 'properties')?.children ?? [];
  return properties.some((property) => property.attributes.name === 'fail') ? 'expected-failure' : 'passed';
}
