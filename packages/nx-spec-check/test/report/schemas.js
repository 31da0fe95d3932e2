import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';

const text = readFileSync(new URL('../../src/report/report.schema.json', import.meta.url), 'utf8');
/** The published schema allows new fields. This one does not, so that a field without a description is noticed. */
const closed = JSON.parse(text, (_, value) =>
  value?.properties ? { ...value, additionalProperties: false } : value,
);
const stryker = createRequire(import.meta.url)(
  'mutation-testing-report-schema/mutation-testing-report-schema.json',
);

function errorsBy(schema) {
  const validate = new Ajv({ strict: false, validateFormats: false, allErrors: true }).compile(schema);
  return (value) => (validate(JSON.parse(JSON.stringify(value))) ? [] : validate.errors);
}

export const reportErrors = errorsBy(closed);
export const mutationErrors = errorsBy(stryker);
