/** Names each test of a file by its titles and by how many earlier tests share them. */
export function testNames(titles: readonly (readonly string[])[]): string[] {
  const seen = new Map<string, number>();
  return titles.map((path) => {
    const title = path.join(' > ');
    const namesakes = seen.get(title) ?? 0;
    seen.set(title, namesakes + 1);
    return `${title}#${namesakes}`;
  });
}

/** Gives what tells whether a test with some titles could be one of those with these names. */
export function couldBeAmong(names: readonly string[]): (titles: readonly string[]) => boolean {
  const wanted = new Set(names.map((name) => name.slice(0, name.lastIndexOf('#'))));
  return (titles) => wanted.has(titles.join(' > '));
}
