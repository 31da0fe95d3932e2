import { relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { compare } from '../../compare.js';
import type { TestOutcome, TestRun, TestStatus } from '../../trace/model.js';
import { hideFolder } from '../../workspace/hide-folder.js';

const MESSAGE_LINES = 8;
/** A file can run in several Vitest or Jest projects. Of one test's outcomes, the first here counts. */
const PRECEDENCE: readonly TestStatus[] = ['failed', 'passed', 'expected-failure', 'skipped', 'todo'];

/** The same run on any machine: relative paths, no stacks, and an order that owes nothing to timing. */
export function tidyRun({ tests, faults }: TestRun, root: string): TestRun {
  const inWorkspace = (file?: string) => file && relative(root, file).replaceAll(sep, '/');
  const same = Map.groupBy(tests, ({ file, index, titles }) => JSON.stringify([file, index, titles]));
  const tidied = faults.map((fault) => ({
    ...fault,
    message: tidyMessage(fault.message, root),
    file: inWorkspace(fault.file),
  }));
  return {
    tests: [...same.values()]
      .map((outcomes) => outcomes.reduce((a, b) => (rank(b) < rank(a) ? b : a)))
      .map((test) => ({ ...test, file: inWorkspace(test.file) }))
      .sort((a, b) => compare(a.file, b.file) || (a.index ?? 0) - (b.index ?? 0)),
    faults: [...new Map(tidied.map((fault) => [JSON.stringify(fault), fault])).values()].sort(
      (a, b) => compare(a.file, b.file) || compare(a.message, b.message),
    ),
  };
}

export function tidyMessage(message: string, root: string): string {
  return hideFolder(stripVTControlCharacters(message), root)
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !/^\s+(?:at|❯) /.test(line))
    .slice(0, MESSAGE_LINES)
    .join('\n');
}

function rank({ status }: TestOutcome): number {
  return PRECEDENCE.indexOf(status);
}
