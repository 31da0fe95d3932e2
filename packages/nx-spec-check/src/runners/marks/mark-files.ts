import { posix } from 'node:path';
import { isTestCode } from '../../behavioral/test-code.js';
import { isInside } from '../../paths.js';
import { parseScript } from '../../trace/parse-script.js';
import { helpersImportedBy, leadsTo } from './imports.js';
import { markHelper, markTest } from './mark-test.js';

/** A runner loads these with no import. */
const MANUAL_MOCK = /(?:^|\/)__mocks__\/.*\.[cm]?[jt]sx?$/;

export interface Markable {
  /** The project's folder. Its own name, such as `test-utils`, makes none of its files test code. */
  readonly root: string;
  /** The files that may be changed. */
  readonly files: readonly string[];
  readonly read: (file: string) => string;
}

/**
 * The marked texts of test files and of the helper files that they import. Other test code stays as it is, since it
 * may be a fixture that is read as text.
 */
export function markFiles(tests: ReadonlySet<string>, { root, files, read }: Markable): Map<string, string> {
  const helpers = files.filter((file) =>
    isTestCode(isInside(root, file) ? posix.relative(root, file) : file),
  );
  const found = new Set(files.filter((file) => tests.has(file) || MANUAL_MOCK.test(file)));
  const followed = new Set<string>();
  const texts = new Map<string, string>();
  for (const path of found) {
    const source = read(path);
    const program = parseScript(source, path);
    if (!program) continue;
    const imports = helpersImportedBy(program, path);
    const borrowed = new Set(imports.flatMap((each) => each.bindings));
    texts.set(path, (tests.has(path) ? markTest : markHelper)({ path, source, program, borrowed }));
    for (const each of imports) {
      const key = `${each.exact}:${each.name}`;
      if (!followed.has(key)) for (const file of helpers) if (leadsTo(each, file)) found.add(file);
      followed.add(key);
    }
  }
  return texts;
}
