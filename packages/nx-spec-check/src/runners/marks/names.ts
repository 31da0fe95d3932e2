// Globals that marked test files call. Each that takes arguments hands the last one back.

/** Gets a value that the test boils down before it reaches `expect`, and how closely that holds it. */
export const SAW = '__specCheckSaw';
/** Gets the argument of `expect`, and how closely the matcher holds it. */
export const EXPECTS = '__specCheckExpects';
/** Gets an error that the test has made in order to throw it. */
export const THREW = '__specCheckThrew';
/** Gets an error that the test has made for its `done`. */
export const DONE = '__specCheckDone';
/** Gets a value that, if it is an error, is there for a mock to fail with. */
export const GAVE = '__specCheckGave';
/** The rest of the test only checks. */
export const CHECKS = '__specCheckChecks';
