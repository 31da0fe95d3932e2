import type { CriterionRef } from '../spec/model.js';
import type { CriterionReport, Mutant, MutantReport, Report, Witness } from './model.js';
import { rowsOf } from './standing.js';
import { clip, placeOf, visible } from './words.js';

const MAX_DIFF_LINES = 6;
const MAX_LINE = 160;
const LEAD = 60;

export const UNSEEN_NOTE = 'needs another input, or is equivalent';

export function mutantPlace({ file, start }: Mutant): string {
  return `${file}:${start.line}:${start.column}`;
}

/** A mutant as the lines of a small diff, each starting with `- ` or `+ `. */
export function diffOf({ lines, firstColumn = 1, start, end, replacement }: Mutant): string[] {
  const before = lines.split(/\r?\n/).map((line) => line.replace(/\r$/, ''));
  const head = (before[0] ?? '').slice(0, start.column - firstColumn);
  const tail = (before.at(-1) ?? '').slice(end.column - (before.length > 1 ? 1 : firstColumn));
  const after = (head + replacement + tail).split(/\r?\n/);
  const indent = /^\s*/.exec(head)?.[0] ?? '';
  const skipped = (before[0] ?? '').length > MAX_LINE && head.length > LEAD ? head.length - LEAD : 0;
  const side = (sign: string, all: string[]) => {
    const shown = all.length > MAX_DIFF_LINES ? [...all.slice(0, MAX_DIFF_LINES - 1), '…'] : all;
    return shown.map((line, at) => {
      const whole = line.startsWith(indent) ? line.slice(indent.length) : line.trimStart();
      return `${sign} ${clip(visible(at === 0 && skipped > 0 ? `…${line.slice(skipped).replace(/^[\udc00-\udfff]/, '')}` : whole), MAX_LINE)}`;
    });
  };
  return [...side('-', before), ...side('+', after)];
}

/** Says what a test saw. `quote` marks up the parts that are the user's text. */
export function tellWitness(
  { tests }: CriterionReport,
  { test: id, before, after }: Witness,
  quote = (text: string) => text,
): string {
  const test = tests.find((each) => each.id === id);
  const place = test && placeOf(test);
  const who = `${quote(`"${test?.title ?? id}"`)}${place ? ` (${quote(place)})` : ''}`;
  const what =
    before === undefined || after === undefined
      ? 'another value'
      : `${quote(after)} instead of ${quote(before)}`;
  return `${who} saw ${what}, and still passed.`;
}

export interface Blame {
  readonly ref: CriterionRef;
  readonly criterion: CriterionReport;
  readonly witness?: Witness;
}

export interface BlamedMutant {
  readonly mutant: MutantReport;
  readonly blames: Blame[];
}

export interface SortedMutants {
  /** What counts against the criteria that fail. */
  readonly telling: readonly BlamedMutant[];
  /** Other survivors that count against a criterion, though not enough to fail the run. */
  readonly tolerated: readonly BlamedMutant[];
  readonly unseen: readonly MutantReport[];
  readonly unreached: readonly MutantReport[];
  readonly ignored: readonly MutantReport[];
}

/** Sorts the mutants that were not killed by what a reader should do about them. Each appears once. */
export function sortMutants(report: Report): SortedMutants {
  const mutants = report.mutants ?? [];
  const byId = mutantsById(report);
  const telling = new Map<string, BlamedMutant>();
  const tolerated = new Map<string, BlamedMutant>();
  const rows = rowsOf(report);
  const failing = rows.filter(({ standing }) => standing.kind === 'failing');
  for (const { feature, criterion, standing } of new Set([...failing, ...rows])) {
    for (const { mutant: id, witness } of criterion.survivors ?? []) {
      const mutant = byId.get(id);
      const group = standing.kind === 'failing' || telling.has(id) ? telling : tolerated;
      if (!mutant || (standing.kind !== 'failing' && mutant.status !== 'survived')) continue;
      const entry = group.get(id) ?? { mutant, blames: [] };
      entry.blames.push({ ref: { feature: feature.id, id: criterion.id }, criterion, witness });
      group.set(id, entry);
    }
  }
  const having = (status: MutantReport['status']) => mutants.filter((mutant) => mutant.status === status);
  const rest = having('survived').filter(({ id }) => !telling.has(id) && !tolerated.has(id));
  const unlisted = rest
    .filter(({ missedBy }) => missedBy.length > 0)
    .map((mutant) => ({ mutant, blames: [] }));
  return {
    telling: [...telling.values()],
    tolerated: [...tolerated.values(), ...unlisted],
    unseen: rest.filter(({ missedBy }) => missedBy.length === 0),
    unreached: having('no-coverage'),
    ignored: having('ignored'),
  };
}

export function mutantsById({ mutants = [] }: Report): Map<string, MutantReport> {
  return new Map(mutants.map((mutant) => [mutant.id, mutant]));
}

export interface FileLines {
  readonly file: string;
  /** Such as `3-9, 14`. */
  readonly lines: string;
  readonly mutants: number;
}

export function linesByFile(mutants: readonly Mutant[]): FileLines[] {
  return [...Map.groupBy(mutants, ({ file }) => file)].map(([file, group]) => {
    const ranges: [number, number][] = [];
    for (const { start, end } of group.toSorted((a, b) => a.start.line - b.start.line)) {
      const last = ranges.at(-1);
      if (last && start.line <= last[1] + 1) last[1] = Math.max(last[1], end.line);
      else ranges.push([start.line, end.line]);
    }
    const lines = ranges.map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`)).join(', ');
    return { file, lines, mutants: group.length };
  });
}
