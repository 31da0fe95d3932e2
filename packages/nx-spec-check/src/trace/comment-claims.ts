const CLAIM =
  /(?:^|[^\p{L}])(?:(?:validates|verifies)[*_]*\s*:|@(?:validates|verifies)\b|validates(?=\s+requirements?\s+\d))(.*(?:,\s*\n.*)*)/giu;

/** A quick look, before a test file is parsed. */
export function mayHoldClaims(source: string): boolean {
  return /(?:validates|verifies)(?:[*_]*\s*:|\s+requirements?\s+\d)|@(?:validates|verifies)\b/i.test(source);
}

/** What follows each `Validates:` or `Verifies:` in a comment. A line that ends in a comma goes on in the next. */
export function claimsIn(comment: string): string[] {
  return [...comment.matchAll(CLAIM)].map(([, claim = '']) =>
    claim.replace(/[*`]/g, '').replace(/\s+/g, ' '),
  );
}
