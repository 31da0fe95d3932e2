import { fork } from 'node:child_process';
import { DryRunStatus, TestStatus, type MutantRunOptions } from '@stryker-mutator/api/test-runner';
import { matchTests } from '../../behavioral/match-test.js';
import type { ForeignReply, ForeignRequest } from '../../runners/foreign/host.js';
import type { LaneSettings } from '../../runners/lane.js';
import type { CitingTest } from '../../trace/model.js';
import {
  absent,
  type Engine,
  type Survey,
  type SurveyedTest,
  type Trial,
  type TrialOrder,
} from '../engine.js';
import { ForeignTrials, type RunTests } from './trials.js';
import { fromRoot } from '../probed/inputs.js';
import type { Limits } from '../probed/probed-engine.js';

const HIT_LIMIT_FACTOR = 100;

interface Detail {
  /** The runner's name for each citing test, and then for the others that pass. */
  readonly ids: readonly (string | null)[];
  readonly hits: Readonly<Record<string, number>>;
  readonly ms: number;
  /** How long one assertion may wait before it fails. */
  readonly waitMS: number;
}

/**
 * Runs any Stryker runner as it is, in a new process for each mutant. Its coverage credits a cache to the first test
 * that fills it, so every citing test runs against every covered mutant.
 */
export class ForeignEngine implements Engine<Detail> {
  readonly #runner: string;
  readonly #tests: readonly CitingTest[];
  readonly #settings: Omit<LaneSettings, 'runner'>;
  readonly #limits: Limits;
  readonly #fallback: string;
  readonly #trials: ForeignTrials;

  constructor(
    runner: string,
    tests: readonly CitingTest[],
    settings: Omit<LaneSettings, 'runner'>,
    limits: Limits,
    fallback: string,
  ) {
    this.#runner = runner;
    this.#tests = tests;
    this.#settings = settings;
    this.#limits = limits;
    this.#fallback = fallback;
    this.#trials = new ForeignTrials(tests);
  }

  async survey(): Promise<Survey<Detail>> {
    const started = performance.now();
    const reply = await this.#ask(undefined, this.#limits.surveyMS);
    if (reply?.kind !== 'dry')
      throw new Error(reply?.kind === 'failed' ? reply.message : 'The tests did not finish');
    const { result, waitMS, loads } = reply;
    if (result.status !== DryRunStatus.Complete)
      throw new Error('errorMessage' in result ? result.errorMessage : 'The tests did not finish');
    if (!result.mutantCoverage) throw new Error(`Stryker's ${this.#runner} runner measured no coverage`);
    const { perTest, static: atLoad } = result.mutantCoverage;
    const candidates = result.tests.map((test) => {
      const file = test.fileName && fromRoot(test.fileName, this.#settings);
      return { test, file, titles: [test.name] };
    });
    const byId = Map.groupBy(result.tests, ({ id }) => id);
    const found = matchTests(this.#tests, candidates).map((candidate) => candidate?.test);
    const tests = found.map((test): SurveyedTest => {
      if (!test || test.status === TestStatus.Skipped) return absent('missing', 'The runner did not run it');
      if (byId.get(test.id)?.length !== 1)
        return absent('missing', 'This runner cannot tell it from another test with the same title');
      if (test.status === TestStatus.Failed) return absent('flaky', 'It failed');
      return { health: 'sound', values: 0, ms: test.timeSpentMs, reach: Object.keys(perTest[test.id] ?? {}) };
    });
    const hits: Record<string, number> = {};
    for (const [mutant, count] of [atLoad, ...Object.values(perTest)].flatMap((each) =>
      Object.entries(each),
    )) {
      hits[mutant] = (hits[mutant] ?? 0) + count;
    }
    const ids = found.map((test, at) => (test && tests[at]?.health === 'sound' ? test.id : null));
    const sound = Map.groupBy(ids.keys(), (at) => ids[at]);
    const shared = (loads ?? [{ ids: [...byId.keys()], reach: Object.keys(atLoad) }])
      .map(({ ids: inFile, reach }) => ({ tests: inFile.flatMap((id) => sound.get(id) ?? []), reach }))
      .filter((group) => group.tests.length > 0);
    const others = result.tests.filter(
      ({ id, status }) => status === TestStatus.Success && !ids.includes(id),
    );
    ids.push(...new Set(others.map(({ id }) => id)));
    return {
      tests,
      shared,
      inputs: {},
      fallback: this.#fallback,
      detail: { ids, hits, ms: performance.now() - started, waitMS },
    };
  }

  trial({ mutant, reached, survey: { detail } }: TrialOrder<Detail>): Promise<Trial> {
    const { timeoutFactor, timeoutMS, surveyMS } = this.#limits;
    const run: RunTests = (tests, mutated) => {
      const timeout = mutated ? timeoutFactor * detail.ms + detail.waitMS + timeoutMS : surveyMS;
      // Only a mutant's run takes a list of tests, so an unmutated one names a mutant that does not exist.
      const active = mutated ? mutant : { ...mutant, id: 'none' };
      return this.#ask(
        {
          activeMutant: active as MutantRunOptions['activeMutant'],
          sandboxFileName: mutant.fileName,
          testFilter: tests.flatMap((at) => detail.ids[at] ?? []),
          hitLimit: HIT_LIMIT_FACTOR * (detail.hits[mutant.id] ?? 1),
          mutantActivation: 'static',
          reloadEnvironment: false,
          disableBail: true,
          timeout,
        },
        timeout,
      );
    };
    return this.#trials.run({ mutant, ids: detail.ids, reached, run });
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  /** Gives nothing when the run does not finish in time. */
  async #ask(mutantRun: MutantRunOptions | undefined, timeout: number): Promise<ForeignReply | undefined> {
    const { cwd, env, nodeArgs, root, project, stockOptions: options } = this.#settings;
    const request: ForeignRequest = { runner: this.#runner, options, folders: { root, project }, mutantRun };
    const host = fork(new URL('../../runners/foreign/host.js', import.meta.url), {
      cwd,
      env: { ...process.env, ...env },
      execArgv: [...nodeArgs],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const { promise, resolve } = Promise.withResolvers<ForeignReply | undefined>();
    let timer: NodeJS.Timeout | undefined;
    host.on('message', (reply: ForeignReply) =>
      reply.kind === 'ready' ? (timer = setTimeout(resolve, timeout, undefined)) : resolve(reply),
    );
    host.on('exit', () => resolve({ kind: 'failed', message: "The test runner's process ended" }));
    host.send(request);
    const reply = await promise;
    clearTimeout(timer);
    host.kill('SIGKILL');
    return reply;
  }
}
