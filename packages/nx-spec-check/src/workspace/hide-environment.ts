/** Shorter values, such as `true` and `3000`, are in every text by chance. */
const SHORTEST = 8;
/** These only say which task runs, in words that a report needs. */
const PUBLIC =
  /^(?:NODE_ENV|NX_TASK_TARGET_\w+|LERNA_PACKAGE_NAME|npm_(?:lifecycle|package)_\w+|npm_command)$/;

/** Gives a function that writes `$NAME` for each value of the environment in a text, in any letter case. */
export function environmentHider(
  env: Readonly<Record<string, string | undefined>> = process.env,
): (text: string) => string {
  const spellings = Object.entries(env)
    .filter(([name]) => !PUBLIC.test(name))
    // A recorded value is quoted as in JSON, and a message is cut by lines.
    .flatMap(([name, value = '']) =>
      [value, JSON.stringify(value).slice(1, -1), ...value.split(/\r?\n/)].map((text) => ({ name, text })),
    )
    .filter(({ text }) => text.trim().length >= SHORTEST)
    .sort((a, b) => b.text.length - a.text.length || (a.name < b.name ? 1 : -1));
  if (spellings.length === 0) return (text) => text;
  const names = new Map(spellings.map(({ name, text }) => [text.toLowerCase(), name]));
  const escaped = new Set(spellings.map(({ text }) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')));
  const pattern = new RegExp([...escaped].join('|'), 'gi');
  return (text) => text.replace(pattern, (found) => `$${names.get(found.toLowerCase()) ?? ''}`);
}
