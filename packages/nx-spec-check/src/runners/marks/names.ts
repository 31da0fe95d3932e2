// Globals that marked test files call. Each that takes a note and a value hands the value back.

/** Gets a value that the test boils down before it reaches `expect`, and how closely that holds it. The way to it may follow a space. */
export const SAW = '__specCheckSaw';
/** Gets the argument of `expect`, and the same note on how the matcher holds it. */
export const EXPECTS = '__specCheckExpects';
/** Gets the argument of `expect`, and the paths of the only fields that the matcher looks at, with spaces between. */
export const FIELDS = '__specCheckFields';
/** Gets an error, its purpose and, if that is `handed`, the callback. */
export const ERROR = '__specCheckError';
/** Gets the path of a helper file whose errors are marked. */
export const HELPER = '__specCheckHelper';
/** The rest of the test only checks. */
export const CHECKS = '__specCheckChecks';

/**
 * - `thrown`: the file made it in order to throw it.
 * - `done`: the file made it for the test's `done`.
 * - `borrowed`: the file seems to fail with it, which counts only if a helper file made it.
 * - `handed`: it goes to a callback named `done`. It is `borrowed` if that one is `lent`, and else `given`.
 * - `lent`: it is no error but the test's `done`, on its way to a helper.
 * - `late`: it, or an error with this message, ends the test's own time limit.
 * - `given`: it is there for a mock to fail with.
 */
export type Purpose = 'thrown' | 'done' | 'borrowed' | 'handed' | 'lent' | 'late' | 'given';
