export const MEGABYTE = 1024 * 1024;

/** Far above real use. Input past one of these is refused, never cut short. */
export const LIMITS = {
  specBytes: 10 * MEGABYTE,
  /** Lists and quotes inside each other. */
  specDepth: 32,
  reportBytes: 200 * MEGABYTE,
  reportElements: 1_000_000,
  reportDepth: 100,
  /** The IDs in one range, such as `AC-1..AC-9`. */
  rangeLength: 1000,
  /** What `idPattern` may take, on top of an allowance for the size of the input. */
  patternSeconds: 3,
} as const;
