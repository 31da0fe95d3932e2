import { linesOf } from '../lines.js';
import type { Finding } from '../report/model.js';
import { matchLines } from './changed-lines.js';
import { isPrivate, SCRIPT, textsOf, type History } from './history.js';

const DIRECTIVE = /(?:\/\/|\/\*|^)\s?Stryker (disable|restore)( next-line)? ([a-zA-Z, ]+)/;

interface Directive {
  readonly disables: boolean;
  readonly nextLine: boolean;
  readonly mutators: readonly string[];
}

/** New `Stryker disable` comments, and old ones that now cover more code. */
export function guardDisableComments(history: History): Finding[] {
  const files = history.changes
    .filter(({ from, to }) => SCRIPT.test(to ?? from ?? '') && !isPrivate(to ?? from ?? ''))
    .map((change) => ({ file: change.to, texts: textsOf(history, change) }))
    .filter(({ texts }) => texts.some((text) => text.includes('Stryker disable')))
    .map(({ file, texts }) => {
      const [before, after] = [outline(texts[0]), outline(texts[1])];
      return { file, before, after, origins: matchLines(before, after) };
    });
  // A comment that moved together with the line that it excuses is not new.
  const moved = files.flatMap(({ before, origins }) => {
    const stayed = new Set(origins);
    return before.flatMap((line, at) =>
      directiveIn(line)?.nextLine && !stayed.has(at) ? pair(before, at) : [],
    );
  });
  return files.flatMap(({ file, before, after, origins }) => {
    const fresh = after.flatMap((line, at) => {
      if (!directiveIn(line)?.disables || origins[at] !== undefined) return [];
      const known = moved.indexOf(pair(after, at));
      if (known >= 0) moved.splice(known, 1);
      return known >= 0 ? [] : at;
    });
    const finding = (at: number, message: string) => ({
      code: 'guard-stryker-disable',
      message,
      file,
      line: at + 1,
    });
    if (fresh.length > 0)
      return fresh.map((at) => finding(at, 'A new "Stryker disable" comment hides mutants.'));
    const [was, is] = [disabledOn(before), disabledOn(after)];
    const widened = origins.findIndex(
      (origin, at) =>
        origin !== undefined &&
        /\w/.test(after[at] ?? '') &&
        !was[origin]?.has('all') &&
        [...(is[at] ?? [])].some((mutator) => !was[origin]?.has(mutator)),
    );
    return widened < 0
      ? []
      : finding(widened, 'A "Stryker disable" comment now also hides the mutants here.');
  });
}

/** Lines without their indentation, and directives without their reasons, which may change freely. */
function outline(text: string): string[] {
  return linesOf(text).map((line) => {
    const match = DIRECTIVE.exec(line);
    return (match ? line.slice(0, match.index + match[0].length) : line).trim();
  });
}

function pair(lines: readonly string[], at: number): string {
  return `${lines[at]}\n${lines[at + 1]}`;
}

function directiveIn(line: string): Directive | undefined {
  const [, verb, nextLine, names] = DIRECTIVE.exec(line) ?? [];
  if (names === undefined) return undefined;
  const mutators = names.split(',').map((name) => name.trim().toLowerCase());
  return { disables: verb === 'disable', nextLine: nextLine !== undefined, mutators };
}

/** The mutators that are switched off on each line. */
function disabledOn(lines: readonly string[]): ReadonlySet<string>[] {
  const after = (state: ReadonlySet<string>, { disables, mutators }: Directive) =>
    new Set(
      disables
        ? [...state, ...mutators]
        : [...state].filter((name) => !mutators.includes('all') && !mutators.includes(name)),
    );
  let region: ReadonlySet<string> = new Set();
  let next = region;
  return lines.map((line) => {
    const directive = directiveIn(line);
    if (directive && !directive.nextLine) region = after(region, directive);
    const here = next;
    next = directive?.nextLine ? after(next, directive) : region;
    return directive ? new Set() : here;
  });
}
