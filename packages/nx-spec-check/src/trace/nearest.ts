const COMPARED = 80;

/** The candidate that takes the fewest keystrokes to reach. Of those, the one whose last number is closest. */
export function nearest<T>(
  sought: string,
  candidates: readonly T[],
  spell: (candidate: T) => string,
): T | undefined {
  const numberOf = (text: string) => Number(/(\d+)\D*$/.exec(text)?.[1] ?? 0);
  let best: { candidate: T; edits: number; gap: number } | undefined;
  for (const candidate of candidates) {
    const spelling = spell(candidate);
    const edits = editDistance(sought.slice(0, COMPARED), spelling.slice(0, COMPARED));
    const gap = Math.abs(numberOf(sought) - numberOf(spelling));
    if (!best || edits < best.edits || (edits === best.edits && gap < best.gap))
      best = { candidate, edits, gap };
  }
  return best?.candidate;
}

function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 1; i <= a.length; i++) {
    let diagonal = i - 1;
    row[0] = i;
    for (let j = 1; j <= b.length; j++) {
      const above = row[j] ?? 0;
      row[j] = Math.min(above + 1, (row[j - 1] ?? 0) + 1, diagonal + Number(a[i - 1] !== b[j - 1]));
      diagonal = above;
    }
  }
  return row[b.length] ?? 0;
}
