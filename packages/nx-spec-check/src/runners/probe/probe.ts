import { flushCompileCache } from 'node:module';
import { connect } from 'node:net';
import { resolve } from 'node:path';
import { Journal } from '../journal.js';
import { link } from '../link.js';
import { CHECKS, EXPECTS, FIELDS, SAW } from '../marks/names.js';
import {
  hostSettings,
  type FileResult,
  type Job,
  type PackageUse,
  type ProbeMessage,
  type Track,
} from '../protocol.js';
import { ERROR_MARKS } from './error-marks.js';
import { onReachOut, overlook, takeFileUse } from './file-use.js';
import { holdOf } from './held.js';
import { keptModules } from './kept-modules.js';
import { noteOwnPipes } from './pending.js';
import { Recording } from './recording.js';
import { defineExactly } from './removable.js';
import { watchRest } from './rest.js';
import { staysIn } from './stays-in.js';
import { beginTrack, NAMESPACE, noteStrays, switchboard, takePassed } from './switchboard.js';

const MAX_HEAP = 500 * 2 ** 20;
const memoryUsage = process.memoryUsage.bind(process);
const isOwn = (path: string) => !path.includes('node_modules');

/** The end of the line that sits beside the tests: it takes jobs, and reports what they did. */
export class Probe {
  readonly settings = hostSettings();
  recording?: Recording;
  readonly #send: (message: ProbeMessage) => void;
  readonly #journal = new Journal(this.settings.journal);
  readonly #socket = connect(this.settings.socket);
  readonly #isCopied = staysIn(this.settings.root);
  readonly #reported = new Map<string, Set<string>>();
  readonly #beforeReachOut: () => void;
  #jobs = 0;
  #resting = false;
  #reachedOut = false;
  #next = Promise.withResolvers<Job | undefined>();

  /** @param beforeReachOut May throw, to keep a job within its process. */
  constructor(beforeReachOut = () => {}) {
    this.#beforeReachOut = beforeReachOut;
    overlook(this.#socket);
    this.#send = link(this.#socket, (job) => this.#next.resolve(job as Job));
    this.#socket.on('close', () => this.#next.resolve(undefined));
    this.#send({ kind: 'hello', pid: process.pid });
    onReachOut((written) => this.#reachOut(written));
    if (!this.settings.stock)
      this.#socket.on(
        'close',
        watchRest((asleep) => this.#rest(asleep)),
      );
  }

  /** Waits for a job and starts to record it. Gives nothing once the supervisor has hung up. */
  async take(): Promise<Job | undefined> {
    const job = await this.#next.promise;
    this.#next = Promise.withResolvers();
    if (!job) return undefined;
    takeFileUse();
    this.#reachedOut = false;
    noteOwnPipes();
    defineExactly(job.exact === true);
    if (this.settings.incremental && !this.settings.stock) beginTrack();
    this.recording = new Recording(job, this.settings, (tests, done) => this.#journal.note(tests, done));
    return job;
  }

  /** Puts into a test's global scope what instrumented sources and marked tests call. */
  equip(scope: object): void {
    noteStrays();
    const mark = (take: (note: string, value: unknown) => void) => (note: string, value: unknown) => (
      take(note, value),
      value
    );
    for (const [name, value] of Object.entries({
      [NAMESPACE]: switchboard,
      [SAW]: mark((note, value) => this.recording?.saw(value, holdOf(note))),
      [EXPECTS]: mark((note) => this.recording?.expects(holdOf(note))),
      [FIELDS]: mark((paths) => this.recording?.expects({ fields: paths.split(' ') })),
      ...ERROR_MARKS,
      [CHECKS]: () => this.recording?.onlyChecks(),
    })) {
      Object.defineProperty(scope, name, { value, configurable: true, writable: true });
    }
  }

  /** Reports the job. Returns whether this probe can take another. */
  report(
    modules: Iterable<string>,
    use: PackageUse & Pick<FileResult, 'hurried'>,
    reusable: boolean,
  ): boolean {
    if (!this.recording) return false;
    const { file, survey, mutant } = this.recording.job;
    const { done, ...outcome } = this.recording.finish();
    this.recording = undefined;
    const known = (!survey && this.#reported.get(file)) || new Set<string>();
    const { read, kept, looked, called } = takeFileUse();
    const loaded = new Set(modules);
    // Whether a copied file exists is known from the mirror's layout.
    const linked = looked.filter((path) => isOwn(path) && !this.#isCopied(path));
    const inputs = [...loaded, ...read, ...kept, ...linked, ...(called ? ['*'] : [])].filter(
      (input) => !known.has(input) && known.add(input),
    );
    this.#reported.set(file, known);
    // The repeat of a retitled job has to report all its inputs, as a new worker does.
    const spoilt =
      !reusable || outcome.retitled || (++this.#jobs % 16 === 0 && memoryUsage().heapUsed > MAX_HEAP);
    const spent = spoilt || this.settings.stock;
    // This process is ended by a signal, which would leave the cache unwritten.
    if (this.#jobs === 1) flushCompileCache();
    this.#journal.endJob();
    const surveyed = survey && { kept: keptModules(), loaded: [...loaded].filter(isOwn) };
    const track = mutant === undefined ? undefined : this.#track(loaded, read, kept);
    this.#send({
      kind: 'end',
      done,
      result: { ...outcome, ...use, ...surveyed, inputs, track, spent, spoilt },
    });
    if (spent) {
      this.#journal.close();
      this.#socket.end();
    }
    return !spent;
  }

  #track(loaded: ReadonlySet<string>, read: readonly string[], kept: readonly string[]): Track | undefined {
    const passed = takePassed();
    if (!passed) return undefined;
    // Jest opens its modules in this process, and Node loads none for its tests.
    const jest = this.settings.runner === 'jest';
    const texts = read.filter((path) => isOwn(path) && !(jest && loaded.has(path)));
    const originals = [...loaded].filter((path) => isOwn(path) && !this.#isCopied(resolve(path)));
    return { passed, unseen: [...texts, ...originals], kept: jest ? [] : kept };
  }

  /** It is said at once, since the job may never end. */
  #reachOut(written?: string): void {
    // The runner keeps its own cache in the scratch folder.
    if (!this.recording || this.#reachedOut || written?.startsWith(this.settings.scratch)) return;
    this.#beforeReachOut();
    this.#reachedOut = true;
    this.#send({ kind: 'reach-out' });
  }

  #rest(asleep: boolean): void {
    const resting = asleep && this.recording?.runningTest !== undefined;
    if (resting || this.#resting) this.#send({ kind: 'rest', resting });
    this.#resting = resting;
  }
}
