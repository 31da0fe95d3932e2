import { randomUUID } from 'node:crypto';
import { parseArgs } from 'node:util';
import { JUNIT_ENV, OPTIONS_ENV, SINCE_ENV } from './option-inputs.js';

const LIST = { type: 'string', multiple: true } as const;
const OPTIONS = {
  ac: LIST,
  since: LIST,
  junit: LIST,
  specs: LIST,
  strykerConfig: LIST,
  'stryker-config': LIST,
};

/** The environment that brings a command's options into the hash. Every task waits for it, so it loads only what it needs. */
export async function hashCommandLine(
  workspaceRoot: string,
  argv: readonly string[],
): Promise<Record<string, string>> {
  const args = argv.filter((arg) => arg !== '--');
  const { values } = parseArgs({ args, options: OPTIONS, strict: false });
  const given = (...names: (keyof typeof OPTIONS)[]) =>
    names.flatMap((name) => values[name] ?? []).map(String);
  const refs = given('since');
  // A path that starts at a project matches nothing here, and is among that project's inputs already.
  const files = given('specs', 'strykerConfig', 'stryker-config').flatMap((list) => list.split(','));
  // Nx reads `--ac=3.10` as the number 3.1.
  const numbers = given('ac').filter((id) => !Number.isNaN(Number(id)));
  const others = files.length > 0 ? [...numbers, await digestOf(workspaceRoot, files)] : numbers;
  return {
    ...(refs.length > 0 && { [SINCE_ENV]: await commitsOf(workspaceRoot, refs) }),
    ...(others.length > 0 && { [OPTIONS_ENV]: others.join() }),
    // A task of this very command may yet write the report, so it is read every time.
    ...(given('junit').length > 0 && { [JUNIT_ENV]: randomUUID() }),
  };
}

async function digestOf(workspaceRoot: string, files: readonly string[]): Promise<string> {
  const { digestFiles } = await import('./digest-files.js');
  return orNew(() => digestFiles(workspaceRoot, '.', files));
}

async function commitsOf(workspaceRoot: string, refs: readonly string[]): Promise<string> {
  const { mergeBase } = await import('../workspace/git.js');
  return orNew(() => refs.map((ref) => mergeBase(workspaceRoot, ref)).join());
}

/** The executor explains a bad ref or file. To throw here would stop commands that run none of our targets. */
function orNew(value: () => string): string {
  try {
    return value();
  } catch {
    return randomUUID();
  }
}
