import { posix } from 'node:path';
import { isTestCode } from '../../behavioral/test-code.js';
import { isInside } from '../../paths.js';
import { parseScript } from '../../trace/parse-script.js';
import { helpersImportedBy, leadsTo } from './imports.js';
import { markHelper, markTest } from './mark-test.js';

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** Test code that a runner loads with no import, or that is often imported by an alias. */
const USUAL =
  /(?:^|\/)(?:__mocks__\/|(?:_*tests?_*\/|(?:test|jest|vitest)[-.]?)(?:setup|utils?|helpers?)(?:\/index)?\.|setup-?tests?\.)/i;
const FIXTURES = /fixtures_*\//;
const DECLARATIONS = /\.d\.[cm]?ts$/;

export interface Markable {
  /** The project's folder. Its own name, such as `test-utils`, makes none of its files test code. */
  readonly root: string;
  /** The files that may be changed. */
  readonly files: readonly string[];
  readonly read: (file: string) => string;
}

/**
 * The marked texts of test files, of the usual helper files, and of those that any of them imports. Other test code
 * stays as it is, since it may be a fixture that is read as text.
 */
export function markFiles(tests: ReadonlySet<string>, { root, files, read }: Markable): Map<string, string> {
  const local = (file: string) => (isInside(root, file) ? posix.relative(root, file) : file);
  const helpers = files.filter((file) => isTestCode(local(file)) && !DECLARATIONS.test(file));
  const usual = helpers.filter(
    (file) => SCRIPT.test(file) && USUAL.test(file) && !FIXTURES.test(local(file)),
  );
  const found = new Set([...files.filter((file) => tests.has(file)), ...usual]);
  const followed = new Set<string>();
  const texts = new Map<string, string>();
  for (const path of found) {
    const source = read(path);
    const program = parseScript(source, path);
    if (!program) continue;
    const imports = helpersImportedBy(program, path);
    const borrowed = new Set(imports.map((each) => each.node));
    const text = (tests.has(path) ? markTest : markHelper)({ path, source, program, borrowed });
    if (text !== source) texts.set(path, text);
    for (const each of imports) {
      const key = `${each.exact}:${each.name}`;
      if (!followed.has(key)) for (const file of helpers) if (leadsTo(each, file)) found.add(file);
      followed.add(key);
    }
  }
  return texts;
}
