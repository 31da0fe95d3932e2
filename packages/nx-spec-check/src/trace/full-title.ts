/** Runners and JUnit dialects join describes with ` > ` or with a space. */
export function fullTitle(titles: readonly string[]): string {
  return titles
    .join(' ')
    .replace(/\s+(?:[>›]\s+)?/g, ' ')
    .trim();
}
