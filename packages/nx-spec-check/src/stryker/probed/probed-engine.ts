import { matchTests } from '../../behavioral/match-test.js';
import type { Cell } from '../../behavioral/matrix.js';
import { criterionKey } from '../../behavioral/selection.js';
import { isShallow } from '../../behavioral/witness.js';
import type { LaneSettings } from '../../runners/lane.js';
import type { FileResult, Listing } from '../../runners/protocol.js';
import type { CitingTest } from '../../trace/model.js';
import {
  absent,
  type Borrow,
  type Doubt,
  type Engine,
  type Survey,
  type SurveyedTest,
  type Trial,
  type TrialOrder,
} from '../engine.js';
import { baselineOf, type FileBaseline, type RunJob } from './baseline.js';
import type { Bench } from './bench.js';
import { FileTrials, type FileTrial } from './file-trials.js';
import { fromRoot, inWorkspace, surveyedInputs } from './inputs.js';

interface Place {
  readonly file: string;
  readonly index: number;
}

interface Detail {
  readonly files: readonly FileBaseline[];
  /** Where each citing test is, or `null`. */
  readonly places: readonly (Place | null)[];
}

export interface Limits {
  readonly timeoutFactor: number;
  readonly timeoutMS: number;
  readonly surveyMS: number;
}

/** Runs Vitest or Jest with a probe beside the tests. */
export class ProbedEngine implements Engine<Detail> {
  serial = false;
  readonly #tests: readonly CitingTest[];
  readonly #settings: LaneSettings;
  #limits!: Limits;
  readonly #bench: Bench;
  #files?: Map<string, { trials: FileTrials; positions: Map<number, number[]> }>;

  constructor(tests: readonly CitingTest[], bench: Bench) {
    this.#tests = tests;
    this.#settings = bench.settings;
    this.#bench = bench;
  }

  /**
   * Starts the runner, and tells why no probe can work in it, if so.
   * @param limits They are known once the mutants are in place, and no job may come before.
   */
  async obstacle(limits: () => Promise<Limits>): Promise<string | undefined> {
    const listing = await this.#bench.list();
    if (listing.kind === 'unsupported') return listing.reason;
    this.serial = listing.serial;
    // A worker that has loaded a file is ready by the time that the survey is over.
    const [file] = this.#settings.stock || this.serial ? [] : this.#testFiles(listing);
    if (file) await this.#bench.prepare(file);
    this.#limits = await limits();
    if (file) await this.#bench.run({ file, tests: [] }, () => this.#limits.surveyMS, false);
    return undefined;
  }

  async survey(borrow: Borrow): Promise<Survey<Detail>> {
    const listing = await this.#bench.list();
    const onFile = <T>(file: string, work: (runJob: RunJob) => Promise<T>) =>
      borrow((engine) =>
        work((job, fresh) =>
          (engine as ProbedEngine).#bench.run({ ...job, file }, () => this.#limits.surveyMS, fresh),
        ),
      );
    const titles = new Map<string, readonly (readonly string[])[]>();
    const faults = new Map<string | undefined, string>();
    const collected = this.#testFiles(listing).map(
      async (file) => [file, await onFile(file, collect)] as const,
    );
    for (const [file, result] of await Promise.all(collected)) {
      titles.set(file, result.titles ?? []);
      if (result.fault) faults.set(this.#relative(file), `Its file did not load: ${result.fault.message}`);
    }
    const candidates = [...titles].flatMap(([path, all]) =>
      all.map((each, index) => ({ path, file: this.#relative(path), index, titles: each })),
    );
    const places = matchTests(this.#tests, candidates).map((found) =>
      found ? { file: found.path, index: found.index } : null,
    );

    const byFile = positionsByFile(places);
    const files = await Promise.all(
      [...byFile].map(([file, positions]) => {
        const cited = [...positions.keys()].sort((a, b) => a - b);
        return onFile(file, (runJob) => baselineOf(file, titles.get(file) ?? [], cited, runJob));
      }),
    );
    const tests = places.map((place, at): SurveyedTest => {
      const test = files
        .find(({ file }) => file === place?.file)
        ?.tests.find(({ index }) => index === place?.index);
      if (!test) return absent('missing', faults.get(this.#tests[at]?.file) ?? 'The runner has no such test');
      if (test.failure !== undefined) return absent('flaky', test.failure);
      return {
        health: 'sound',
        values: test.values.seen.length,
        shallow: isShallow(test.values),
        ms: test.ms,
        reach: test.reach,
      };
    });
    const shared = files.flatMap(({ file, shared: groups }) =>
      groups.map(({ tests: indices, reach }) => ({
        tests: indices
          .flatMap((index) => byFile.get(file)?.get(index) ?? [])
          .filter((at) => tests[at]?.health === 'sound'),
        reach,
      })),
    );
    const lean = files.map((each) => ({
      ...each,
      inputs: [],
      kept: [],
      loaded: inWorkspace(each.loaded, this.#settings).sort(),
      tests: each.tests.map((test) => ({ ...test, reach: [] })),
    }));
    return {
      tests,
      shared: shared.filter((group) => group.tests.length > 0),
      inputs: surveyedInputs(listing, files, this.#settings),
      detail: { files: lean, places },
    };
  }

  async trial(
    { mutant, reached, survey: { detail }, final, recollection }: TrialOrder<Detail>,
    isHindered: () => boolean,
  ): Promise<Trial> {
    const terms = { final, isHindered, entered: recollection?.entered };
    const files = (this.#files ??= this.#prepare(detail));
    const wanted = positionsByFile(reached.map((at) => detail.places[at] ?? null));
    const outcomes = new Map<string, FileTrial>();
    for (const [file, positions] of wanted) {
      const [trials, indices] = [files.get(file)?.trials, [...positions.keys()]];
      const offer = recollection?.offerIn(this.#relative(file));
      const cells =
        offer?.cells.map((cell) => ({ ...cell, test: detail.places[cell.test]?.index ?? -1 })) ?? [];
      const recalled = offer && trials?.recall(mutant, indices, { ...offer, cells });
      const outcome = recalled ?? (await trials?.run(mutant, indices, { ...terms, known: cells }));
      if (outcome) outcomes.set(file, outcome);
    }
    const survived = [...outcomes.values()].every(({ cells }) =>
      cells.every(({ kind }) => kind === 'missed'),
    );
    for (const [file, outcome] of survived && !this.#settings.stock ? outcomes : []) {
      const indices = [...(wanted.get(file)?.keys() ?? [])];
      outcomes.set(file, (await files.get(file)?.trials.confirm(mutant, indices, outcome, terms)) ?? outcome);
    }

    const positions = (file: string, index: number) => files.get(file)?.positions.get(index) ?? [];
    const all = [...outcomes];
    return {
      cells: all.flatMap(([file, { cells }]) =>
        cells.flatMap((cell) => positions(file, cell.test).map((test): Cell => ({ ...cell, test }))),
      ),
      flaky: all.flatMap(([file, { flaky }]) => flaky.flatMap((index) => positions(file, index))),
      inputs: Object.fromEntries(
        all
          .filter(([, { inputs }]) => inputs.length > 0)
          .map(([file, { inputs }]) => [this.#relative(file), inWorkspace(inputs, this.#settings)]),
      ),
      trails:
        recollection &&
        Object.fromEntries(all.map(([file, { trail }]) => [this.#relative(file), trail ?? null])),
      reachedOut: all.flatMap(([file]) => (files.get(file)?.trials.reachedOut ? this.#relative(file) : [])),
    };
  }

  async doubts(): Promise<Doubt[]> {
    const doubts: Doubt[] = [];
    for (const { trials, positions } of this.#files?.values() ?? []) {
      const tests = [...positions.values()].flat();
      for (const mutant of await trials.doubtful()) doubts.push({ mutant, tests });
    }
    return doubts;
  }

  close(): Promise<void> {
    return this.#bench.close();
  }

  #testFiles(listing: Listing): string[] {
    const named = new Set(this.#tests.map(({ file }) => file));
    const known = Object.keys(listing.kind === 'files' ? listing.lanes : {}).sort();
    return known.filter((each) => named.has(undefined) || named.has(this.#relative(each)));
  }

  #prepare({ files, places }: Detail) {
    const { timeoutFactor: factor, timeoutMS: ms } = this.#limits;
    const timeouts = { factor, ms, overhead: Math.max(0, ...files.map(({ overhead }) => overhead)) };
    const byFile = positionsByFile(places);
    return new Map(
      files.map((baseline) => {
        const positions = byFile.get(baseline.file) ?? new Map<number, number[]>();
        const cited = (all: number[]) => all.flatMap((at) => this.#tests[at]?.cites.map(criterionKey) ?? []);
        const criteria = new Map([...positions].map(([index, all]) => [index, cited(all)]));
        return [
          baseline.file,
          { trials: new FileTrials(baseline, criteria, this.#bench, timeouts), positions },
        ];
      }),
    );
  }

  #relative(path: string): string {
    return fromRoot(path, this.#settings);
  }
}

/** Loads a file and runs none of its tests. */
async function collect(runJob: RunJob): Promise<FileResult> {
  const first = await runJob({ survey: true, tests: [] }, false);
  return (first.result.fault && !first.fresh ? await runJob({ survey: true, tests: [] }, true) : first)
    .result;
}

/** For each file and each position in it, the entries of the list that point there. */
function positionsByFile(places: readonly (Place | null)[]): Map<string, Map<number, number[]>> {
  const files = new Map<string, Map<number, number[]>>();
  places.forEach((place, at) => {
    if (!place) return;
    const positions = files.get(place.file) ?? new Map<number, number[]>();
    files.set(place.file, positions.set(place.index, [...(positions.get(place.index) ?? []), at]));
  });
  return files;
}
