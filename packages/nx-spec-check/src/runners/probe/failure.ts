import { stripVTControlCharacters } from 'node:util';
import { isTestCode } from '../../behavioral/test-code.js';
import { messageOf } from '../../message-of.js';
import { isMarkedHelper, purposeOf } from './error-marks.js';

export interface Failure {
  readonly status: 'asserted' | 'crashed' | 'timed-out';
  readonly foreign?: boolean;
  readonly message: string;
}

/** Errors that the engine raises by itself. In test code they mean `undefined.x`, not a check. */
const ENGINE_ERRORS = new Set(['TypeError', 'RangeError', 'ReferenceError', 'SyntaxError', 'URIError']);
const ASSERTION_NAMES =
  /Assert|^ExpectationError$|^(?:TestingLibrary|VitestBrowser)ElementError$|^UnexpectedError$/;
const ASSERTION_LIBRARIES =
  /node_modules[\\/](?:chai|expect|vitest|@vitest|@jest|jest-snapshot|jest-mock|supertest|@testing-library|sinon|should|earl|fast-check|@fast-check|testdouble|ts-mockito|nock)[\\/]/;
const RUNNER_TIMEOUT =
  /^(?:Test|Hook) timed out in|^(?:thrown: "|Timeout of )?Exceeded timeout of|^Timeout of \d+ms exceeded|^Timed out in waitFor!|^expect\.poll\(\) \w+ didn't resolve in time/;

const POLL_FAILED = /^Matcher did not succeed in time/;

interface ErrorLike {
  readonly name?: unknown;
  readonly code?: unknown;
  readonly message?: unknown;
  readonly stack?: unknown;
  readonly cause?: unknown;
}

export interface Origin {
  /** The workspace or its mirror, absolute. */
  readonly root: string;
  /** The project's folder, absolute. Its own name, such as `test-utils`, makes none of its files test code. */
  readonly project: string;
  readonly testFile: string;
}

/** Outside a test's body nothing counts as an assertion, since the test would pass without any of its own. */
export function hookFailure(thrown: unknown): Failure & { readonly status: 'crashed' | 'timed-out' } {
  const message = messageOf(thrown);
  return { status: RUNNER_TIMEOUT.test(message) ? 'timed-out' : 'crashed', message };
}

/** Tells an assertion that failed from code that fell over. */
export function bodyFailure(thrown: unknown, origin: Origin): Failure {
  const crash = hookFailure(thrown);
  if (crash.status === 'timed-out') return crash;
  const error = Object(thrown) as ErrorLike;
  const purpose = purposeOf(error);
  if (purpose === 'late' || purposeOf(error.message) === 'late') return { ...crash, status: 'timed-out' };
  const asserted = { status: 'asserted', message: crash.message } as const;
  if ('matcherResult' in error || (error.name === 'AssertionError' && 'showDiff' in error)) return asserted;
  if (purpose === 'done') return { ...asserted, foreign: true };
  if (ENGINE_ERRORS.has(String(error.name)) && purpose !== 'thrown') return crash;

  const frames = framesOf(error);
  const isOwn = (frame: string) => frame.includes(origin.root) && !frame.includes('node_modules');
  const isTest = (frame: string) =>
    frame.includes(origin.testFile) ||
    isTestCode(fileOf(frame, frame.includes(`${origin.project}/`) ? origin.project : origin.root));
  // Production code that throws, or calls a mock that throws, has crashed, whatever the error is called.
  const caller = frames.find(isOwn);
  if (caller !== undefined && !isTest(caller)) return crash;
  if (error.code === 'ERR_ASSERTION') return { ...asserted, foreign: true };
  if (ASSERTION_NAMES.test(String(error.name))) return asserted;

  // `expect.poll` wraps whatever its function threw or, from Vitest 4, puts its own stack on it.
  if (POLL_FAILED.test(crash.message)) return bodyFailure(error.cause, origin);
  if (POLL_FAILED.test(messageOf(error.cause))) return isMatchers(error) ? asserted : crash;

  const [top = ''] = frames;
  if (ASSERTION_LIBRARIES.test(top) || /supertest/.test(frames.join())) {
    // A property test wraps whatever went wrong in it.
    return /fast-check/.test(top) && error.cause ? bodyFailure(error.cause, origin) : asserted;
  }
  if (frames.some((frame) => isOwn(frame) && !isTest(frame))) return crash;
  // An error that a marked file made, but that nothing threw there, was handed to a mock.
  const isOfHelper = isOwn(top) && !top.includes(origin.testFile);
  const isCheck =
    purpose === 'thrown'
      ? isOwn(top)
      : isOfHelper && (purpose === 'borrowed' || (!purpose && !isMarkedHelper(fileOf(top, origin.root))));
  return isCheck ? { ...asserted, foreign: true } : crash;
}

/** Whether an error is that of an added matcher. Out of a browser, only its words are left. */
function isMatchers(error: ErrorLike): boolean {
  return 'actual' in error || stripVTControlCharacters(messageOf(error)).startsWith('expect(');
}

function framesOf(error: ErrorLike): string[] {
  return unmappedStack(error)
    .split('\n')
    .filter((line) => /^\s+at .*:\d+/.test(line) && !/[( ]node:/.test(line))
    .map((line) => line.replaceAll('\\', '/').replaceAll('%20', ' '));
}

/** Only the files of a stack are read, so the runner need not look up the lines of their sources. */
function unmappedStack(error: ErrorLike): string {
  const mapper: unknown = Reflect.get(Error, 'prepareStackTrace');
  Reflect.set(Error, 'prepareStackTrace', undefined);
  try {
    return String(error.stack);
  } finally {
    Reflect.set(Error, 'prepareStackTrace', mapper);
  }
}

function fileOf(frame: string, root: string): string {
  return frame.slice(frame.indexOf(root) + root.length + 1).replace(/:\d+.*$/, '');
}
