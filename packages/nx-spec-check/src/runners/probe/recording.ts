import { hash } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { types } from 'node:util';
import type { Seen } from '../../behavioral/grip.js';
import type { FileResult, HostSettings, Job, JobTest, Observation, SharedReach } from '../protocol.js';
import { testNames } from '../test-names.js';
import { forgetPurposes } from './error-marks.js';
import { bodyFailure, hookFailure, type Failure } from './failure.js';
import { heldOf, type Hold } from './held.js';
import { activate, nextStretch, takeCovered } from './switchboard.js';
import { Tally } from './tally.js';
import { onSleep } from './timers.js';

const MAX_VALUES = 200;
const NOTHING = /^(?:undefined|null)$/;
/** Steps on top of a test's budget. Once all its criteria have a test that hung, a wrong cut can hide no miss from them. */
const ALLOWANCE = { usual: 200_000, afterHang: 2000 };
const now = performance.now.bind(performance);
const { nodeTiming } = performance;

export type Retake = (value: unknown) => void;

interface Running {
  readonly test: JobTest;
  readonly started: number;
  readonly idleBefore: number;
  readonly values: Seen[];
  hold?: Partial<Hold>;
  inBody: boolean;
  /** A failure now would skip code that may tidy up. */
  atWork: boolean;
  failure?: Failure;
  untidy?: boolean;
  slept?: boolean;
}

/** What one job's tests do, as a runner's adapter reports it. Positions are those of the file as it loaded. */
export class Recording {
  readonly job: Job;
  readonly #settings: HostSettings;
  readonly #announce: (tests: readonly number[], done: readonly Observation[]) => void;
  readonly #sharedBudget: number;
  readonly #tally: Tally;
  readonly #shared: SharedReach[] = [];
  #wanted = new Map<number, JobTest>();
  #titles?: readonly (readonly string[])[];
  readonly #done: Observation[] = [];
  #announced = 0;
  #running?: Running;
  #sharing?: readonly number[];
  #fault?: FileResult['fault'];
  /** Becomes `FileResult.retitled`. */
  retitled = false;

  constructor(
    job: Job,
    settings: HostSettings,
    announce: (tests: readonly number[], done: readonly Observation[]) => void,
  ) {
    this.job = job;
    this.#settings = settings;
    this.#announce = announce;
    this.#tally = new Tally(job.tests);
    this.#sharedBudget = (job.budget ?? Infinity) + ALLOWANCE.usual;
    activate(job.mutant, job.survey);
    nextStretch(this.#sharedBudget);
    this.#covered();
  }

  get runningTest(): number | undefined {
    return this.#running?.test.index;
  }

  /** The file has loaded. Returns the positions to run. */
  collected(titles: readonly (readonly string[])[]): ReadonlySet<number> {
    const { tests, size = titles.length } = this.job;
    const names = size === titles.length ? undefined : testNames(titles);
    const wanted = tests ?? titles.map((_, index) => ({ index, name: '' }));
    this.#wanted = new Map(wanted.map((test) => [names ? names.indexOf(test.name) : test.index, test]));
    this.#wanted.delete(-1);
    this.#titles = titles;
    this.#sharing = wanted.map((test) => test.index);
    this.#closeShared();
    return new Set(this.#wanted.keys());
  }

  /** What runs until the next test or suite, runs for these tests. */
  beginSuite(positions: readonly number[]): void {
    this.#closeShared();
    this.#sharing = positions.flatMap((position) => this.#wanted.get(position)?.index ?? []);
    this.#begin(this.#sharing);
  }

  /** Returns the test's limits, or nothing when it need not run. */
  beginTest(position: number): JobTest | undefined {
    const test = this.#wanted.get(position);
    if (!test || !this.#tally.needs(test)) return undefined;
    const allowance = this.#tally.hasHung(test) ? ALLOWANCE.afterHang : ALLOWANCE.usual;
    this.#closeShared((test.budget ?? Infinity) + allowance);
    this.#begin([test.index]);
    const running: Running = {
      test,
      started: now(),
      idleBefore: nodeTiming.idleTime,
      values: [],
      inBody: false,
      atWork: true,
    };
    this.#running = running;
    forgetPurposes();
    if (this.job.survey) onSleep(() => (running.slept = true));
    return test;
  }

  inBody(inBody: boolean): void {
    // An `afterEach` hook is at work too.
    if (this.#running) Object.assign(this.#running, { inBody, atWork: true });
  }

  /** The rest of the test's body only checks. */
  onlyChecks(): void {
    if (this.#running?.inBody) this.#running.atWork = false;
  }

  /** Tells how the next value that `expect` gets is held. */
  expects(hold: Partial<Hold>): void {
    if (this.#running?.inBody) this.#running.hold = { ...this.#running.hold, ...hold };
  }

  /**
   * @param behind Given for a value that `expect` gets only a shadow of.
   * @returns A function that puts a later try's value in its place.
   */
  saw(value: unknown, behind?: Hold): Retake | undefined {
    if (!this.#running?.inBody) return undefined;
    const { values } = this.#running;
    const hold: Hold = behind ? { ...behind, behind: true } : { grip: 'part', ...this.#running.hold };
    // With `resolves`, the value that counts is still to come.
    if (!behind && !types.isPromise(value)) this.#running.hold = undefined;
    const at = values.length;
    const take = (latest: unknown) => {
      values.length = Math.min(values.length, at);
      for (const seen of heldOf(latest, hold, this.#scrub)) append(values, seen);
    };
    take(value);
    return take;
  }

  bodyFailed(thrown: unknown): void {
    const origin = { root: this.#settings.root, project: this.#settings.project, testFile: this.job.file };
    this.failed(this.#running?.inBody ? bodyFailure(thrown, origin) : hookFailure(thrown));
  }

  /** The test is ended while its body may still be at work, and go on into the next test. */
  abandoned(): void {
    if (this.#running?.inBody) this.#running.untidy = true;
  }

  /** The first failure of a test is the one that counts. */
  failed(failure: Failure): void {
    if (!this.#running) return;
    const { inBody, atWork } = this.#running;
    this.#running.failure ??= failure;
    // What is asserted after the body, such as a snapshot, interrupts nothing.
    if (atWork && (inBody || failure.status !== 'asserted')) this.#running.untidy = true;
  }

  endTest(skipped = false): void {
    if (!this.#running) return;
    const { test, started, idleBefore, values, failure, untidy, slept } = this.#running;
    onSleep(undefined);
    const { steps, exhausted } = nextStretch(this.#sharedBudget);
    const status = exhausted ? 'timed-out' : skipped ? 'skipped' : (failure?.status ?? 'passed');
    const digest =
      status === 'passed' ? hash('sha1', values.map(({ text }) => text).join('\n'), 'base64') : undefined;
    const observation: Observation = {
      index: test.index,
      status,
      foreign: failure?.foreign,
      untidy: this.job.survey ? undefined : untidy,
      message: this.job.mutant === undefined ? failure && this.#clip(failure.message) : undefined,
      digest,
      values: digest && digest !== test.digest ? values : undefined,
      steps,
      ms: now() - started,
      idle: this.job.survey ? nodeTiming.idleTime - idleBefore : undefined,
      slept,
      reach: this.#covered(),
    };
    if (this.#tally.admits(test, observation, exhausted)) this.#done.push(observation);
    this.#running = undefined;
  }

  /** A `beforeAll` failed, so these tests never start. */
  suiteFailed(positions: readonly number[], thrown: unknown): void {
    const failure = hookFailure(thrown);
    const status = nextStretch(this.#sharedBudget).exhausted ? 'timed-out' : failure.status;
    for (const position of positions) {
      const test = this.#wanted.get(position);
      if (!test) continue;
      const observation = {
        index: test.index,
        status,
        message: this.#clip(failure.message),
        steps: 0,
        ms: 0,
      };
      if (this.#tally.admits(test, observation)) this.#done.push(observation);
    }
    this.#leftUntidy(positions);
    for (const position of positions) this.#wanted.delete(position);
  }

  /** @param positions The tests of a suite whose `afterAll` failed. */
  fileFailed(thrown: unknown, positions: readonly number[] = []): void {
    const { status, message } = hookFailure(thrown);
    const exhausted = !this.#running && nextStretch(this.#sharedBudget).exhausted;
    // A stray rejection may come from this test, or from the one before.
    if (this.#running) this.#running.untidy = true;
    this.#leftUntidy(positions);
    this.#fault ??= { status: exhausted ? 'timed-out' : status, message: this.#clip(message) };
  }

  finish(): { done: Observation[] } & Pick<
    FileResult,
    'fault' | 'retitled' | 'resumeAt' | 'titles' | 'shared'
  > {
    this.endTest();
    this.#closeShared(Infinity);
    activate(undefined);
    const survey = this.job.survey ? { titles: this.#titles, shared: this.#shared } : {};
    const { resumeAt } = this.#tally;
    return { done: this.#done, fault: this.#fault, retitled: this.retitled, resumeAt, ...survey };
  }

  /** Blames the last test for what failed outside its body. A run of it leads through the same hooks. */
  #leftUntidy(positions: readonly number[]): void {
    this.#tally.untidy = true;
    const last = this.job.survey ? undefined : this.#done.pop();
    if (!last) return;
    const hooked = positions.flatMap((position) => this.#wanted.get(position)?.index ?? []);
    this.#done.push({ ...last, untidy: true, hooked: hooked.includes(last.index) ? hooked : last.hooked });
  }

  #begin(tests: readonly number[]): void {
    this.#announce(tests, this.#done.slice(this.#announced));
    this.#announced = this.#done.length;
  }

  #closeShared(budget = this.#sharedBudget): void {
    const { steps } = nextStretch(budget);
    const reach = this.#covered();
    if (reach && this.#sharing && steps > 0) this.#shared.push({ tests: this.#sharing, reach, steps });
    this.#sharing = undefined;
  }

  /** Outside a survey the counters stay as they are, since filling new ones is slow. */
  #covered(): string[] | undefined {
    return this.job.survey ? takeCovered() : undefined;
  }

  readonly #scrub = (text: string): string =>
    this.#settings.hidden.reduce((clean, folder) => clean.replaceAll(folder, '…'), text);

  #clip(message: string): string {
    return this.#scrub(message.slice(0, 2000)).slice(0, 300);
  }
}

function append(values: Seen[], seen: Seen): void {
  const last = values.at(-1);
  // A wait finds nothing a varying number of times.
  if (
    seen.grip === 'presence' &&
    last?.grip === 'presence' &&
    seen.text === last.text &&
    NOTHING.test(seen.text)
  )
    return;
  if (values.length < MAX_VALUES) values.push(seen);
  else {
    const digest = hash('sha1', `${values[MAX_VALUES]?.text}${seen.text}`).slice(0, 8);
    values[MAX_VALUES] = { grip: 'part', text: `later values ${digest}` };
  }
}
