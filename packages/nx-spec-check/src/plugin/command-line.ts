import { hash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { mergeBase } from '../workspace/git.js';

// Nx hashes an option on the command line as text. These inputs carry what the text stands for.
export const SINCE_ENV = 'NX_SPEC_CHECK_SINCE';
export const FILES_ENV = 'NX_SPEC_CHECK_FILES';
export const AC_ENV = 'NX_SPEC_CHECK_AC';
export const JUNIT_ENV = 'NX_SPEC_CHECK_JUNIT';

const LIST = { type: 'string', multiple: true } as const;
const OPTIONS = {
  ac: LIST,
  since: LIST,
  junit: LIST,
  specs: LIST,
  strykerConfig: LIST,
  'stryker-config': LIST,
};

/** The environment that brings a command's options into the hash. */
export async function hashCommandLine(workspaceRoot: string, argv: readonly string[]) {
  const args = argv.filter((arg) => arg !== '--');
  const { values } = parseArgs({ args, options: OPTIONS, strict: false });
  const given = (...names: (keyof typeof OPTIONS)[]) =>
    names.flatMap((name) => values[name] ?? []).map(String);
  const [refs, files] = [given('since'), given('specs', 'strykerConfig', 'stryker-config')];
  return {
    ...(refs.length > 0 && { [SINCE_ENV]: refs.map((ref) => baseOf(workspaceRoot, ref)).join() }),
    ...(files.length > 0 && { [FILES_ENV]: await digestOf(workspaceRoot, files) }),
    // Nx reads `--ac=3.10` as the number 3.1.
    ...(given('ac').length > 0 && { [AC_ENV]: given('ac').join() }),
    // A task of this very command may yet write the report, so it is read every time.
    ...(given('junit').length > 0 && { [JUNIT_ENV]: randomUUID() }),
  };
}

/** The runtime input for a `since` in a config file. There is none for a ref that a shell could misread. */
export function mergeBaseCommand(ref: string): string | undefined {
  return /^[\p{L}\d_][\p{L}\d_./~^@{}+-]*$/u.test(ref) ? `git merge-base "${ref}" HEAD` : undefined;
}

/** The executor explains a bad ref. To throw here would stop commands that have nothing to do with us. */
function baseOf(workspaceRoot: string, ref: string): string {
  try {
    return mergeBase(workspaceRoot, ref);
  } catch {
    return 'unresolved';
  }
}

/** A path that starts at a project matches nothing here, and is among that project's inputs already. */
async function digestOf(workspaceRoot: string, lists: readonly string[]): Promise<string> {
  const { glob } = await import('tinyglobby');
  const patterns = lists
    .flatMap((list) => [list, ...list.split(',')])
    .map((path) => path.replace('{workspaceRoot}/', ''));
  const options = { cwd: workspaceRoot, absolute: true, dot: true, ignore: '**/node_modules' };
  const files = await glob(patterns.filter(Boolean), options);
  return hash(
    'sha256',
    files
      .sort()
      .map((file) => hash('sha256', readFileSync(file)))
      .join(),
  );
}
