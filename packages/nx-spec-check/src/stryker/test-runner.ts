import { mkdirSync, rmSync } from 'node:fs';
import type { MutantCoverage, StrykerOptions } from '@stryker-mutator/api/core';
import { DryRunStatus, MutantRunStatus, TestStatus } from '@stryker-mutator/api/test-runner';
import type {
  DryRunResult,
  MutantRunOptions,
  MutantRunResult,
  TestRunner,
} from '@stryker-mutator/api/test-runner';
import { CRASH_REASON } from '../behavioral/classify-verdict.js';
import type { Cell } from '../behavioral/matrix.js';
import { isFailure } from '../behavioral/project-matrix.js';
import { isChanged, selectTests } from '../behavioral/selection.js';
import { messageOf } from '../message-of.js';
import { Hosts } from '../runners/hosts.js';
import { Campaign } from './campaign.js';
import { Channel } from './channel.js';
import { Crew } from './crew.js';
import { withDrawnOn } from './drawn-on.js';
import { reachByMutant, type Borrow, type Survey } from './engine.js';
import { plan } from './in-process.js';
import { openEngine, rootsOf, scratchOf } from './open-engine.js';
import { fromRoot } from './probed/inputs.js';
import { recollections } from './recollection.js';
import type { PluginSettings } from './settings.js';

/** Stryker lists no mutants after a run without tests. */
const NO_TEST = { id: 'none', name: 'none', status: TestStatus.Success, timeSpentMs: 0 } as const;

/** Runners that share a crew keep one copy. */
const surveys = new WeakMap<Crew, { survey: Survey; reach: Map<string, number[]>; selected: boolean[] }>();
const recalls = new WeakMap<Crew, ReturnType<typeof recollections> | undefined>();

/** Stryker's test runner for the citing tests alone. */
export class SpecCheckRunner implements TestRunner {
  readonly #options: StrykerOptions;
  readonly #settings: PluginSettings;
  readonly #channel: Channel;
  readonly #crew: Crew;
  readonly #campaign: Campaign;
  readonly #disposed = new AbortController();
  /** Nobody will settle its campaign, so each trial has to be final. */
  readonly #alone: boolean;

  /** @param shared By the runners of one process. Without it, this runner has one engine to itself. */
  constructor(options: StrykerOptions, shared?: { crew: Crew; campaign: Campaign }) {
    const settings = options['specCheck'] as PluginSettings;
    const opening = {
      settings,
      nodeArgs: options.testRunnerNodeArgs,
      instrumented: Promise.resolve(options),
    };
    mkdirSync(scratchOf(settings), { recursive: true });
    this.#options = options;
    this.#settings = settings;
    this.#channel = new Channel(scratchOf(settings));
    this.#crew =
      shared?.crew ??
      new Crew(
        (seat, news) =>
          openEngine({ ...opening, seat, company: { hosts: new Hosts(opening.instrumented), ...news } }),
        () => 1,
      );
    this.#campaign = shared?.campaign ?? new Campaign(this.#crew, this.#channel);
    this.#alone = !shared;
  }

  capabilities() {
    return { reloadEnvironment: true };
  }

  init(): Promise<void> {
    return Promise.resolve();
  }

  async dryRun(): Promise<DryRunResult> {
    try {
      const { survey, reach } = await this.#know();
      const { tests, channel } = this.#settings;
      if (!channel) {
        const unsound = survey.tests.findIndex(({ health }) => health !== 'sound');
        if (unsound >= 0) throw new Error(`${tests[unsound]?.id}: ${survey.tests[unsound]?.reason}`);
      }
      const mutantCoverage: MutantCoverage = {
        static: {},
        perTest: Object.fromEntries(tests.map(({ id }) => [id, {}])),
      };
      const own = new Set(survey.tests.flatMap((test) => test.reach));
      for (const [mutant, reached] of reach) {
        if (this.#options.ignoreStatic && !own.has(mutant)) mutantCoverage.static[mutant] = 1;
        // With a channel to carry the reach, Stryker only needs to know that there is one.
        else
          for (const id of this.#ids(channel ? reached.slice(0, 1) : reached))
            Object.assign(mutantCoverage.perTest[id] ?? {}, { [mutant]: 1 });
      }
      const results = tests.map(({ id, titles }, at) => {
        return {
          id,
          name: titles.join(' > '),
          status: TestStatus.Success,
          timeSpentMs: survey.tests[at]?.ms ?? 0,
        } as const;
      });
      return {
        status: DryRunStatus.Complete,
        tests: results.length > 0 ? results : [NO_TEST],
        mutantCoverage,
      };
    } catch (error) {
      return { status: DryRunStatus.Error, errorMessage: messageOf(error) };
    }
  }

  async mutantRun({ activeMutant }: MutantRunOptions): Promise<MutantRunResult> {
    const { survey, reach, selected } = await this.#know();
    const { selection, shard } = this.#settings;
    const reached = reach.get(activeMutant.id) ?? [];
    const file = fromRoot(activeMutant.fileName, rootsOf(this.#settings));
    const wanted =
      reached.some((at) => selected[at]) || isChanged(selection, file, activeMutant.location.start.line + 1);
    // Neighbouring mutants cost about the same, so dealing them out in turn balances the shards.
    const elsewhere = shard && Number(activeMutant.id) % shard.count !== shard.index - 1;
    if (!wanted || elsewhere) return { status: MutantRunStatus.Survived, nrOfTests: 0 };
    const recollection = this.#recollections()?.(activeMutant);
    const order = { mutant: activeMutant, reached, survey, final: this.#alone, recollection };
    const trial = await this.#campaign.trial(order, this.#disposed.signal);
    return this.#result(trial.cells, reached.length);
  }

  async dispose(): Promise<void> {
    this.#disposed.abort();
    await this.#crew.dismiss();
    if (!this.#settings.channel) rmSync(scratchOf(this.#settings), { recursive: true, force: true });
  }

  readonly #borrow: Borrow = (work) => this.#crew.borrow(work, this.#disposed.signal);

  async #know() {
    const known = surveys.get(this.#crew);
    if (known) return known;
    let survey = this.#channel.readSurvey();
    if (!survey) {
      const lead = await this.#borrow((engine) => Promise.resolve(engine));
      survey = withDrawnOn(await lead.survey(this.#borrow), this.#settings);
      this.#channel.writeSurvey(survey);
    }
    const { tests, selection, mutated = [], cwd = '.' } = this.#settings;
    const selected = selectTests(tests, selection, { inputs: survey.inputs, mutated, cwd });
    const found = { survey, reach: reachByMutant(survey), selected };
    surveys.set(this.#crew, found);
    return found;
  }

  #recollections() {
    if (!recalls.has(this.#crew)) {
      const [recall, roots] = [this.#channel.readRecall(), rootsOf(this.#settings)];
      recalls.set(this.#crew, recall && plan.mutants && recollections(recall, plan.mutants, roots));
    }
    return recalls.get(this.#crew);
  }

  #result(cells: readonly Cell[], nrOfTests: number): MutantRunResult {
    const failed = cells.filter(isFailure);
    if (failed.length > 0) {
      const failureMessage = failed.some(({ kind }) => kind === 'asserted')
        ? 'An assertion failed'
        : CRASH_REASON;
      return {
        status: MutantRunStatus.Killed,
        killedBy: this.#ids(failed.map(({ test }) => test)),
        failureMessage,
        nrOfTests,
      };
    }
    if (cells.some(({ kind }) => kind === 'timed-out')) return { status: MutantRunStatus.Timeout };
    if (cells.some(({ kind }) => kind === 'crashed'))
      return { status: MutantRunStatus.Error, errorMessage: 'It failed outside any test' };
    return { status: MutantRunStatus.Survived, nrOfTests };
  }

  #ids(positions: readonly number[]): string[] {
    return positions.flatMap((at) => this.#settings.tests[at]?.id ?? []);
  }
}
