/** Globals that marked test files call, each of which hands its argument back. */
export const SAW = '__specCheckSaw';
export const THREW = '__specCheckThrew';

/** Opens a recorded value that the test boiled down before it reached `expect`. */
export const SUBJECT_MARK = '\u0001';
