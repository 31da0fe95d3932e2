import { expect, it } from 'vitest';
import { markAll } from './marked.js';

const HELPER = 'export const down = new Error("down") // the last line';

/** The files that change beside the test file. */
function changedBy(test, others, root = 'lib') {
  const texts = { [`${root}/src/a.test.ts`]: test, ...others };
  const marked = markAll(texts, root);
  return Object.keys(others).filter((file) => marked[file] !== texts[file]);
}

it.each([
  ['import { a } from "../test/errors.js"', 'lib/test/errors.ts'],
  ['import "./test-utils"', 'lib/src/test-utils.tsx'],
  ['import a = require("./test-utils")', 'lib/src/test-utils.cts'],
  ['const { a } = require("./__fixtures__/")', 'lib/src/__fixtures__/index.js'],
  ['const a = require("../test/errors").a', 'lib/test/errors.js'],
  ['it("a", async () => { await import("./api.mock.mjs") })', 'lib/src/api.mock.mjs'],
  ['jest.requireActual("../test/errors")', 'lib/test/errors.js'],
  ['import { a } from "@/test/errors"', 'lib/src/test/errors.ts'],
  ['import { a } from "@test/errors"', 'lib/test/errors.ts'],
  ['import { a } from "@acme/test-utils"', 'libs/test-utils/src/index.ts'],
  ['', 'lib/src/__mocks__/api.ts'],
  ['', 'lib/src/__mocks__/fixtures.ts'],
  ['', 'libs/fixtures-api/src/__mocks__/api.ts'],
  ['', 'lib/vitest.setup.ts'],
  ['', 'lib/jest-setup.js'],
  ['', 'lib/src/__tests__/setup.ts'],
  ['', 'lib/test/setup/index.ts'],
  ['', 'lib/src/test-setup.ts'],
  ['import { a } from "support"', 'lib/test/utils.js'],
])('%s has %s marked', (test, file) => {
  expect(changedBy(test, { [file]: HELPER, 'lib/test/other.js': HELPER })).toEqual([file]);
});

it.each([
  ['read("../test/fixtures/input.js")', 'lib/test/fixtures/input.js'],
  ['import text from "../test/fixtures/input.js?raw"', 'lib/test/fixtures/input.js'],
  ['import { a } from "./parser.js"', 'lib/test/fixtures/parser.js'],
  ['import { a } from "parser"', 'lib/test/fixtures/parser.js'],
  ['import { a } from "./parser.js"', 'lib/src/parser.js'],
  ['', 'lib/test/fixtures/app/test/utils.js'],
  ['', 'lib/src/__fixtures__/app/test/utils.js'],
  ['', 'lib/test/cases/utils.js'],
  ['', 'lib/test/utils.d.ts'],
  ['import "../test/rows.d"', 'lib/test/rows.d.ts'],
  ['import rows from "../test/rows"', 'lib/test/rows.json'],
])('%s leaves %s as it is', (test, file) => {
  expect(changedBy(test, { [file]: HELPER })).toEqual([]);
});

it('follows helper files that import each other, and changes only those that speak of errors', () => {
  const helpers = {
    'lib/test/index.js': 'export * from "./rows.js"',
    'lib/test/rows.js': `import "./index.js"; ${HELPER}`,
  };
  expect(changedBy('import "../test"', helpers)).toEqual(['lib/test/rows.js']);
});

it('marks a helper file whose error has a class of another name', () => {
  const helpers = { 'lib/test/data.js': 'export const gone = new NotFound()' };
  expect(changedBy('import "../test/data"', helpers)).toEqual(['lib/test/data.js']);
});

it('takes no source of a project for a helper because of the name of the project', () => {
  expect(changedBy('import "./a.js"', { 'test-utils/src/a.js': HELPER }, 'test-utils')).toEqual([]);
});

it('takes no mock for a fixture because of the name of the project', () => {
  const file = 'fixtures/src/__mocks__/api.js';
  expect(changedBy('', { [file]: HELPER }, 'fixtures')).toEqual([file]);
});

it('keeps the lines of a helper file', () => {
  const marked = markAll({ 'a.test.js': 'import "./test/a.js"', 'test/a.js': HELPER })['test/a.js'];
  expect(marked.split('\n')[0]).toBe(HELPER);
});
