import { expect, it } from 'vitest';
import { bodyFailure } from '../../src/runners/probe/failure.js';

it.each([
  ['libs/billing/src/refund.js', 'libs/billing', 'crashed'],
  ['libs/test-utils/src/refund.js', 'libs/test-utils', 'crashed'],
  ['libs/billing/test/check.js', 'libs/billing', 'asserted'],
  ['libs/test-utils/src/check.js', 'libs/billing', 'asserted'],
])('an error thrown in %s, in a test of %s, counts as %s', (file, project, status) => {
  const testFile = `/w/${project}/src/a.test.js`;
  const error = {
    name: 'Error',
    message: 'bad',
    stack: `Error\n    at f (/w/${file}:1:1)\n    at ${testFile}:2:1`,
  };
  expect(bodyFailure(error, { root: '/w', project: `/w/${project}`, testFile }).status).toBe(status);
});
