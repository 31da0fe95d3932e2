import type { MutantResult } from '@stryker-mutator/api/core';
import { excerptOf } from '../behavioral/excerpt.js';
import type { Cell, MatrixMutant, MatrixTest } from '../behavioral/matrix.js';
import { mergeProjects } from '../behavioral/merge-matrices.js';
import { mutantId } from '../behavioral/mutant-id.js';
import type { Measured } from '../behavioral/reuse.js';
import { isChanged, selectTests, type Selection } from '../behavioral/selection.js';
import type { Recall } from '../behavioral/trails.js';
import { linesOf } from '../lines.js';
import type { CitingTest } from '../trace/model.js';
import { UserError } from '../user-error.js';
import { assembleTrails } from './assemble-trails.js';
import { reachByMutant, type Survey, type Trial } from './engine.js';

export interface Pieces {
  readonly tests: readonly CitingTest[];
  readonly survey: Survey;
  readonly trials: ReadonlyMap<string, Trial>;
  /** With file names relative to the workspace root. */
  readonly results: readonly MutantResult[];
  readonly sources: ReadonlyMap<string, string>;
  readonly cwd: string;
  readonly selection?: Selection;
  readonly witnesses: boolean;
  readonly recall?: Recall;
  /** The run that its offers come from. */
  readonly earlier?: Measured;
  readonly scrub: (text: string) => string;
}

/** Joins Stryker's list of mutants with what came through the channel, and leaves Stryker's numbers behind. */
export function assembleMatrix(pieces: Pieces): Measured {
  const { survey, trials, sources, selection, witnesses, recall, earlier, scrub } = pieces;
  const flaky = new Set([...trials.values()].flatMap((trial) => trial.flaky));
  const selected = selectTests(pieces.tests, selection, {
    inputs: survey.inputs,
    mutated: [...sources.keys()],
    cwd: pieces.cwd,
  });
  const tests = pieces.tests.map((test, at): MatrixTest => {
    const { health = 'missing', reason, values = 0, shallow } = survey.tests[at] ?? {};
    const state = flaky.has(at)
      ? ({ health: 'flaky', reason: 'It passes in some runs and fails in others' } as const)
      : { health, reason: reason && scrub(reason) };
    return { ...test, ...state, selected: selected[at] === true, values, shallow };
  });

  const reach = reachByMutant(survey);
  const lines = new Map([...sources].map(([file, text]) => [file, linesOf(text)]));
  const mutantOf = (result: MutantResult): MatrixMutant => {
    const { fileName: file, location, replacement = '', mutatorName: mutator } = result;
    const [start, end] = [location.start, location.end].map(({ line, column }) => ({ line, column })) as [
      typeof location.start,
      typeof location.end,
    ];
    const mutant = {
      id: mutantId({ file, start, end, mutator, replacement }),
      file,
      start,
      end,
      mutator,
      ...excerptOf(lines.get(file) ?? [], { start, end }),
      replacement,
    };
    const reason = result.statusReason && scrub(result.statusReason);
    if (result.status === 'Ignored') return { ...mutant, state: 'ignored', reason, reached: [], cells: [] };
    if (result.status === 'CompileError')
      return { ...mutant, state: 'invalid', reason, reached: [], cells: [] };
    const trial = trials.get(result.id);
    const covered = reach.get(result.id) ?? [];
    if (!trial && result.status !== 'Survived' && result.status !== 'NoCoverage') {
      throw new UserError(
        'stryker-failed',
        `The mutant at ${file}:${start.line} could not be run: ${reason?.split('\n')[0] ?? result.status}`,
        'Run the check again. If the machine is short of memory, lower "concurrency".',
      );
    }
    const cells = (trial?.cells ?? [])
      .filter(({ test }) => !flaky.has(test))
      .map((cell) => (witnesses ? cell : withoutWitness(cell)));
    const reached = [...new Set([...covered, ...cells.map(({ test }) => test)])];
    const ran =
      trial !== undefined || (covered.length === 0 && (!selection || isChanged(selection, file, start.line)));
    return { ...mutant, state: ran ? 'run' : 'unselected', reached, cells };
  };
  const mutants = new Map(pieces.results.map((result) => [result.id, mutantOf(result)]));

  const inputs = new Map(Object.entries(survey.inputs).map(([file, paths]) => [file, new Set(paths)]));
  for (const [file, paths] of [...trials.values()].flatMap((trial) => Object.entries(trial.inputs))) {
    for (const path of paths) inputs.get(file)?.add(path);
  }
  // A trial that was taken over has not shown what it uses.
  for (const [file, offers] of Object.entries(recall?.offers ?? {})) {
    const used = Object.values(offers).some(({ outdated }) => !outdated) ? earlier?.inputs[file] : undefined;
    for (const path of used ?? []) inputs.get(file)?.add(path);
  }
  const message = `${survey.fallback}, so no asserted value can be seen and the Shared rule judges.`;
  const notices = survey.fallback === undefined ? [] : [{ code: 'stock-engine', message }];
  // The message of a test that failed can quote its values.
  const told = tests.map((test) =>
    witnesses || test.health !== 'flaky' ? test : { ...test, reason: 'It failed' },
  );
  return {
    matrix: mergeProjects([{ tests: told, mutants: [...mutants.values()], notices }]),
    inputs: Object.fromEntries([...inputs].map(([file, paths]) => [file, [...paths].sort()])),
    ...(recall && assembleTrails(mutants, trials, recall.layouts, earlier?.layouts)),
  };
}

function withoutWitness(cell: Cell): Cell {
  return cell.kind === 'missed' ? { test: cell.test, kind: cell.kind, slight: cell.slight } : cell;
}
