import { Lane, type Attempt, type Company, type LaneSettings } from '../../runners/lane.js';
import type { FileResult, Job, JobTest, Listing, Observation } from '../../runners/protocol.js';
import { environmentHider } from '../../workspace/hide-environment.js';

const MAX_LANES = 3;
/** The result of a job whose worker is gone. */
const LOST: FileResult = { inputs: [], residue: 'none', spent: true, spoilt: true };

/** One job, carried through to its last test. */
export interface Run {
  readonly observations: ReadonlyMap<number, Observation>;
  readonly result: FileResult;
  /** It began in a worker that had run nothing else. */
  readonly fresh: boolean;
  /** The number of the worker that it began in. */
  readonly worker: number;
  /** That worker can take another job. */
  readonly lives: boolean;
  /** The tests that ran after another job in that worker, but for any that took it down. */
  readonly exposed: ReadonlySet<number>;
  /** It used something outside its process, which no new worker undoes and other workers share. */
  readonly reachedOut: boolean;
  readonly ms: number;
}

export type Limit = (tests: readonly number[] | undefined) => number;

/** The lanes of one engine. The first starts to load its runner at once. */
export class Bench {
  /** Takes the tests' environment out of a text. */
  readonly hide: (text: string) => string;
  readonly settings: LaneSettings;
  readonly #company: Company;
  readonly #lanes = new Map<string, Lane>();
  readonly #first: Lane;
  /** The files whose titles change with a mutant, or by chance. */
  readonly #retitled = new Set<string>();
  #listing?: Promise<Listing>;

  constructor(settings: LaneSettings, company: Company) {
    this.settings = settings;
    this.#company = company;
    this.#first = new Lane(settings, company);
    this.hide = environmentHider({ ...process.env, ...settings.env });
  }

  list(): Promise<Listing> {
    return (this.#listing ??= this.#first.list());
  }

  async prepare(file: string): Promise<void> {
    await (await this.#laneOf(file)).prepare(file);
  }

  /**
   * A test that hangs or takes its worker down is blamed alone, and the rest go on in a new worker. So that an untidy
   * test is blamed alone too, the file is loaded again for a test that it may have thrown off.
   * @param fresh The job gets a new worker, and behaves there as in an ordinary run.
   */
  async run(job: Job, limit: Limit, fresh: boolean): Promise<Run> {
    const lane = await this.#laneOf(job.file);
    const started = performance.now();
    const observations = new Map<number, Observation>();
    if (fresh) await lane.renew();
    const exposed = new Set<number>();
    let first: Attempt | undefined;
    let reachedOut = false;
    const parts: FileResult[] = [];
    for (let rest = job, from = 0; ;) {
      const attempt = await lane.run(
        { ...rest, exact: fresh, sparse: !fresh && this.#isSparse(rest) },
        limit,
      );
      reachedOut ||= attempt.reachedOut;
      if (!attempt.cut && attempt.result.retitled) {
        this.#retitled.add(job.file);
        continue;
      }
      first ??= attempt;
      for (const observation of attempt.done) observations.set(observation.index, observation);
      if (!attempt.firstInWorker)
        for (const { index } of attempt.cut ? attempt.done : (rest.tests ?? [])) exposed.add(index);
      const { worker, firstInWorker } = first;
      const ended = (result: FileResult) => ({
        observations,
        result: parts.reduce(joined, result),
        fresh: firstInWorker,
        worker,
        lives: lane.worker === worker,
        exposed,
        reachedOut,
        ms: performance.now() - started,
      });
      const untidy = new Set(attempt.done.flatMap((each) => (each.untidy ? each.index : [])));
      const result = attempt.cut ? LOST : attempt.result;
      if (!attempt.cut && result.resumeAt === undefined) return ended(result);

      if (attempt.cut && untidy.size === 0) {
        const { status, tests } = attempt.cut;
        // A used worker that dies before any test begins may have died of the job before.
        if (status === 'crashed' && tests === undefined && !attempt.firstInWorker) continue;
        const message = status === 'crashed' ? 'Its process ended' : 'It did not finish';
        const blamed = tests?.filter((index) => !observations.has(index)) ?? [];
        if (blamed.length === 0) return ended({ ...LOST, fault: { status, message } });
        for (const index of blamed) observations.set(index, { index, status, message, steps: 0, ms: 0 });
      }
      from = result.resumeAt ?? from;
      rest = { ...job, tests: testsLeft(job, observations, from) };
      if (!rest.tests?.length) return ended(result);
      parts.push(result);
      // A new load undoes nothing on disk or in a package. Unmutated, those tests get as far as their tidying up.
      const lasts = attempt.reachedOut || (!fresh && !result.spent && result.residue !== 'none');
      if (lasts && untidy.size > 0 && job.mutant !== undefined) {
        const tests = job.tests?.filter(({ index }) => untidy.has(index));
        const tidied = await this.run({ ...job, mutant: undefined, tests }, limit, fresh);
        parts.push({ ...tidied.result, fault: undefined });
      }
      if (fresh) await lane.renew();
    }
  }

  /** The number of the worker that would run this file next, if there is one. */
  async workerFor(file: string): Promise<number | undefined> {
    return this.#lanes.get(await this.#keyOf(file))?.worker;
  }

  async close(): Promise<void> {
    const lanes = this.#lanes.size > 0 ? [...this.#lanes.values()] : [this.#first];
    await Promise.all(lanes.map((lane) => this.#close(lane)));
  }

  /** A job with every test has none to leave out. It is also the usual one for a mutant that can change a title. */
  #isSparse({ file, survey, tests = [], size = 0 }: Job): boolean {
    return tests.length < size && !survey && !this.settings.stock && !this.#retitled.has(file);
  }

  async #keyOf(file: string): Promise<string> {
    const listing = await this.list();
    return (listing.kind === 'files' && listing.lanes[file]) || '';
  }

  async #laneOf(file: string): Promise<Lane> {
    const key = await this.#keyOf(file);
    const known = this.#lanes.get(key);
    const lane = known ?? (this.#lanes.size > 0 ? new Lane(this.settings, this.#company) : this.#first);
    this.#lanes.delete(key);
    this.#lanes.set(key, lane);
    if (!known) await lane.list();
    for (const [oldest, idle] of [...this.#lanes].slice(0, -MAX_LANES)) {
      this.#lanes.delete(oldest);
      await this.#close(idle);
    }
    return lane;
  }

  async #close(lane: Lane): Promise<void> {
    const listing = await this.#listing?.catch(() => undefined);
    await lane.close(listing?.kind === 'files' && listing.globalSetup);
  }
}

function testsLeft(
  { tests = [] }: Job,
  observations: ReadonlyMap<number, Observation>,
  from: number,
): JobTest[] {
  const proven = new Set(
    tests.flatMap((test) => (observations.get(test.index)?.status === 'asserted' && test.criteria) || []),
  );
  return tests.filter(
    ({ index, criteria }) =>
      index >= from && !observations.has(index) && !criteria?.every((key) => proven.has(key)),
  );
}

/** Adds what an earlier part of the job has met and used. */
function joined(result: FileResult, { fault, inputs, residue }: FileResult): FileResult {
  return {
    ...result,
    fault: fault ?? result.fault,
    inputs: [...inputs, ...result.inputs],
    residue: residue === 'unknown' || result.residue === 'none' ? residue : result.residue,
  };
}
