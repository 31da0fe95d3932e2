/** What holds when a user sets nothing. The run and the guard must agree on these. */
export const DEFAULTS = {
  threshold: 80,
  /** Seconds for a project's tests. No runner's own timeout stops a loop that never yields. */
  testTimeout: 1800,
  /** Stryker's own. */
  timeoutMS: 5000,
};
