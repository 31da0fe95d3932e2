import type { Seen } from '../behavioral/grip.js';
import type { RunnerName } from '../workspace/model.js';

/** What a host process needs to start a test runner. Paths are absolute. */
export interface HostSettings {
  readonly runner: RunnerName;
  /** Run each job through Stryker's own runner, in a worker of its own. */
  readonly stock: boolean;
  /** Later runs reuse the results, so all that they rest on has to be known. */
  readonly incremental: boolean;
  /** Only what a change puts in doubt is mutated, which takes the same knowledge. */
  readonly since: boolean;
  /** It gets no work if the runner turns out to be serial. */
  readonly spare: boolean;
  readonly configFile?: string;
  /** Where probes call in. */
  readonly socket: string;
  readonly journal: string;
  /** A folder that is removed after the run. */
  readonly scratch: string;
  /** The name of a folder for what has to sit inside the project. */
  readonly glue: string;
  /** The workspace, or its mirror. */
  readonly root: string;
  readonly project: string;
  /** What the project's `test` target passes to the runner. */
  readonly args: readonly string[];
  /** Folders whose names must not reach a recorded value. */
  readonly hidden: readonly string[];
  /** The base config's options for the stock runner. */
  readonly stockOptions: object;
}

/** How the name of `HostSettings.glue` begins. */
export const GLUE = '.nx-spec-check-';

export const HOST_SETTINGS = 'NX_SPEC_CHECK_HOST';
/** Tests tell Stryker's workers apart by this, to give each a port or a database. */
export const WORKER_NUMBER = 'STRYKER_MUTATOR_WORKER';

/** Under `since`, the file in the scratch folder that lists what Vite has read for the tests. A NUL ends each path. */
export const HOST_READS = 'host-reads';

export function hostSettings(): HostSettings {
  return JSON.parse(process.env[HOST_SETTINGS] ?? '') as HostSettings;
}

/** The test files that the runner knows, each with its lane. Files of one lane can share a worker. */
export type Listing =
  | {
      readonly kind: 'files';
      readonly lanes: Readonly<Record<string, string>>;
      /** It runs where no probe sees what it reads. */
      readonly globalSetup: boolean;
      /** So does an environment that does not come with Vitest. */
      readonly customEnvironment?: boolean;
      /** Other lanes can have their workers here too, since nothing is set up for one worker alone. */
      readonly takesGuests?: boolean;
      /** The runner is told to run one file at a time. */
      readonly serial: boolean;
      /** What its config imports or reads. */
      readonly configInputs: readonly string[];
    }
  | { readonly kind: 'unsupported'; readonly reason: string };

/** What a host process needs of a runner's adapter. */
export interface HostModule {
  /** Loads the runner's code. The project's sources are not ready to be read yet. */
  preload(settings: HostSettings): Promise<unknown>;
  /** @param instrumented Until then, no source may be read. */
  startHost(settings: HostSettings, instrumented: Promise<void>): Promise<Host>;
}

/** A runner's side of a host process. */
export interface Host {
  list(): Promise<Listing>;
  /** Starts a probe that can run this file, and resolves when it has gone. */
  serve(file: string, guest?: Guest): Promise<void>;
  /** Undoes the global set-up. */
  close(): Promise<unknown>;
}

/** The variables of a lane that uses the host of another. */
export type Guest = Readonly<Record<string, string>>;

/** The one message to a host that is no request. */
export const INSTRUMENTED = 'instrumented';

/** A reply has the number of its request. */
export type Numbered<Message> = Message & { readonly number: number };
export type HostRequest =
  | { readonly kind: 'list' | 'close' }
  | { readonly kind: 'serve'; readonly file: string; readonly guest?: Guest };
export type HostReply =
  Listing | { readonly kind: 'done' } | { readonly kind: 'failed'; readonly message: string };

/** One run of one test file. Tests are named by their position in it. */
export interface Job {
  readonly file: string;
  /** Stryker's number for the mutant to activate. */
  readonly mutant?: string;
  /** Report the titles, the coverage and the files read. */
  readonly survey?: boolean;
  readonly reverse?: boolean;
  readonly reloadPackages?: boolean;
  /** No property is kept removable, even if that spoils the worker. */
  readonly exact?: boolean;
  /** A test whose titles are not those of any in `tests` need not be declared. */
  readonly sparse?: boolean;
  /** Without it, every test runs. */
  readonly tests?: readonly JobTest[];
  /** How many tests the unmutated file has. */
  readonly size?: number;
  /** How many steps loading the file, or a `beforeAll`, may take. Every budget gets an allowance on top. */
  readonly budget?: number;
  /** For how many milliseconds in all each test's sleeps may be skipped. Only a probe in Jest does that. */
  readonly sleeps?: Readonly<Record<number, number>>;
}

export interface JobTest {
  readonly index: number;
  /** Finds the test again when a mutant changes the number of tests. */
  readonly name: string;
  /** The test is skipped once all of these have an asserted kill. Without them, it always runs, whatever came before. */
  readonly criteria?: readonly string[];
  readonly budget?: number;
  /** After this many milliseconds with nothing left to wait for, the test hangs. */
  readonly patience?: number;
  /** Of its unmutated values, which need not be sent again. */
  readonly digest?: string;
}

export interface Observation {
  readonly index: number;
  readonly status: 'passed' | 'asserted' | 'crashed' | 'timed-out' | 'skipped';
  /** The failure came from an assertion whose values the probe cannot see. */
  readonly foreign?: boolean;
  /** It failed with more to do than checks, or an error outside any test followed it. It may have left something in the way of later tests. */
  readonly untidy?: boolean;
  /** Where that was a hook's doing, all the tests that the hook runs for. This is the last of them. */
  readonly hooked?: readonly number[];
  readonly message?: string;
  readonly digest?: string;
  readonly values?: readonly Seen[];
  /** How often it passed a place where a mutant could be. */
  readonly steps: number;
  readonly ms: number;
  /** In a survey, how many of those its event loop had nothing to do. */
  readonly idle?: number;
  /** In a survey, a timer that it had set fired before it ended. Unlike `idle`, no other work can hide that. */
  readonly slept?: boolean;
  /** The mutants that it covered, in its body and its `beforeEach` and `afterEach` hooks. */
  readonly reach?: readonly string[];
}

/** Code that ran for several tests at once: the file's imports, or a `beforeAll`. */
export interface SharedReach {
  readonly tests: readonly number[];
  readonly reach: readonly string[];
  readonly steps: number;
}

export interface PackageUse {
  /** State that outlives the run: none, in the DOM and well-known test libraries, or in other packages. */
  readonly residue: 'none' | 'known' | 'unknown';
  /** How long those other packages took to load. */
  readonly packageMs?: number;
}

/** The instrumented code that a job has used. */
export interface Track {
  /** A mutant for each place that it passed. */
  readonly passed: readonly string[];
  /** The files that it may have run with no probe: a text, in a `vm` context, or an original, through a link. */
  readonly unseen: readonly string[];
  /** The modules at its tests' disposal that Node keeps loaded, with whatever they remember. */
  readonly kept: readonly string[];
}

/** The sleeps that a job has skipped. */
export interface Hurried {
  /** For each test, how many milliseconds. */
  readonly skipped: Readonly<Record<number, number>>;
  /**
   * It was kept from reaching out, or what followed a skip may rest on the true time: another clock, other work, a
   * close race between timers or a longer sleep.
   */
  readonly noticed: boolean;
}

export interface FileResult extends PackageUse {
  /** An error outside any test. */
  readonly fault?: { readonly status: 'crashed' | 'timed-out'; readonly message: string };
  /** A test of a sparse job had other titles this time, so nothing ran. */
  readonly retitled?: boolean;
  /** It stopped at this test, whose result an untidy failure may have caused, and left that out. */
  readonly resumeAt?: number;
  readonly titles?: readonly (readonly string[])[];
  readonly shared?: readonly SharedReach[];
  /** The files that it loaded or read; `*` when it started a process or called a service. */
  readonly inputs: readonly string[];
  /** Under `since`, the modules that Node keeps loaded in its process. */
  readonly kept?: readonly string[];
  /** In a survey, those of its inputs that the runner loaded as modules. */
  readonly loaded?: readonly string[];
  /** Under `incremental`, unless the job may rest on code that it was not seen to run. */
  readonly track?: Track;
  readonly hurried?: Hurried;
  /** The probe takes no further job. */
  readonly spent: boolean;
  /** Its process holds something that could not be undone, such as an open socket. */
  readonly spoilt: boolean;
}

/** Skipping a shorter one would not pay for the watch. */
export const SHORTEST_SLEEP_MS = 20;

/** How often a probe looks whether its tests are asleep. */
export const LOOK_MS = 100;

export type ProbeMessage =
  | { readonly kind: 'rest'; readonly resting: boolean }
  /** The job writes to the disk, starts a process, calls a service or listens at a fixed address. */
  | { readonly kind: 'reach-out' }
  | { readonly kind: 'hello'; readonly pid: number }
  | { readonly kind: 'end'; readonly result: FileResult; readonly done: readonly Observation[] };
