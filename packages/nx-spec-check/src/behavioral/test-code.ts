const TEST_CODE = [
  /\.(?:spec|test|test-d|bench|stories|cy|e2e|mock|fixture)\.[^/]+$/,
  /(?:^|\/)(?:__\w+__|tests?|test-?(?:utils|helpers|support)|fixtures)\//,
  /(?:^|[/.])(?:(?:test|spec|testing|jest|vitest)[-._]?(?:setup|utils?|helpers?|support)|setup-?tests?)\.[^/]+$/i,
];

/** Whether a path, by the usual conventions, holds tests or their helpers rather than the product. */
export function isTestCode(path: string): boolean {
  return TEST_CODE.some((pattern) => pattern.test(path));
}
