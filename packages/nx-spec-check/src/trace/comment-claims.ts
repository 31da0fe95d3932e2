const CLAIM =
  /(?:^|[^\p{L}])(?:(?:validates|verifies)[*_]*\s*:|@(?:validates|verifies)\b|validates(?=\s+requirements?\s+\d))((?:,[ \t\r]*\n|\r?\n(?=[ \t*]*- )|.)*)/giu;
const PLANNED = /\b(?:TODO|FIXME)\b.*/g;

/** A quick look, before a test file is parsed. */
export function mayHoldClaims(source: string): boolean {
  return /(?:validates|verifies)(?:[*_]*\s*:|\s+requirements?\s+\d)|@(?:validates|verifies)\b/i.test(source);
}

/** What follows each `Validates:` or `Verifies:` in a comment. It goes on after a comma that ends a line, and in a list. */
export function claimsIn(comment: string): string[] {
  return [...comment.replace(PLANNED, '').matchAll(CLAIM)].map(([, claim = '']) =>
    claim.replace(/[*`]/g, '').replace(/\s+/g, ' '),
  );
}
