import { ERROR, HELPER, type Purpose } from '../marks/names.js';

/** A mock's error may be made long before the test. */
const givenToMocks = new WeakSet<object>();
/** How the running test means to fail with a value. */
const purposes = new Map<unknown, Purpose>();
const helpers = new Set<string>();

/** The globals by which marked files tell what their errors are for. */
export const ERROR_MARKS = {
  [ERROR]: (note: Purpose, error: unknown, done?: unknown) => {
    const purpose = note !== 'handed' ? note : purposes.get(done) === 'lent' ? 'borrowed' : 'given';
    if (purpose === 'given') givenToMocks.add(Object(error) as object);
    // These two do not overrule what is known, since they may get an error that was caught.
    if (!purposeOf(error) || (purpose !== 'given' && purpose !== 'borrowed')) purposes.set(error, purpose);
    return error;
  },
  [HELPER]: (file: string) => void helpers.add(file),
};

export function purposeOf(error: unknown): Purpose | undefined {
  return purposes.get(error) ?? (givenToMocks.has(error as object) ? 'given' : undefined);
}

/** Whether a helper file, by its path in the workspace, tells when it throws an error of its own. */
export function isMarkedHelper(file: string): boolean {
  return helpers.has(file);
}

/** Tests can share an error, and use it for different things. */
export function forgetPurposes(): void {
  purposes.clear();
}
