export const EXIT_CODES = { passed: 0, failed: 1, error: 2 } as const;
