import { expect, it } from 'vitest';
import { ERROR } from '../../src/runners/marks/names.js';
import { ERROR_MARKS, forgetPurposes, purposeOf } from '../../src/runners/probe/error-marks.js';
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

it("an error that a mock got before the test stays the mock's when the test throws it on", () => {
  const error = ERROR_MARKS[ERROR]('given', new Error());
  forgetPurposes();
  expect(purposeOf(ERROR_MARKS[ERROR]('borrowed', error))).toBe('given');
});
