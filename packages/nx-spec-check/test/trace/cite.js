import { trace } from '../../src/trace/trace.js';
import { specsOf } from '../spec/read.js';

export const specText = (...ids) => ids.map((id) => `- ${id}: holds\n`).join('');

/** A passing test. ` > ` parts its describes from its title. */
export const test = (title, more) => ({
  file: 'lib/a.test.ts',
  line: 1,
  titles: title.split(' > '),
  status: 'passed',
  ...more,
});

export function traced(files, tests, { shared = {}, faults = [], idPattern } = {}) {
  return trace(specsOf(files, { projectRoot: 'lib', idPattern }), { tests, faults }, specsOf(shared));
}

/** What one test cites, then `!code ID` for each citation that is at fault. */
export function citesOf(files, outcome, options) {
  const { manifest, report } = traced(files, [outcome], options);
  const qualified = manifest.features.length > 1;
  return [
    ...manifest.tests
      .flatMap(({ cites }) => cites)
      .map(({ feature, id }) => (qualified ? `${feature}/${id}` : id)),
    ...report.findings
      .filter(({ code }) => code !== 'untested-criterion')
      .map(({ code, criterion }) => `!${code} ${criterion}`),
  ].join(', ');
}
