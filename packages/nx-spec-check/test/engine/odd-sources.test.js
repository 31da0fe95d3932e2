import { expect, it } from 'vitest';
import { checkProject } from './project.js';

const SOURCE = 'export const add = (a, b) => a + b;\nexport const sub = (a, b) => a - b;';
const ROUTES = ['(shop)/[id]', '[...rest]', '[[...all]]', '{-$locale}', '{a,b}', '{1..2}', '@(x)', '100%41'];
const NAMES = [...ROUTES.map((name) => `src/${name}.js`), '!first.js', 'src/a b/#c!.js'];
/** What those names would match as patterns. */
const LOOKALIKES = ['src/shop/i.js', 'src/r.js', 'src/a.js', 'src/1.js', 'src/x.js'];

async function mutatedLines(mutate) {
  const { matrix } = await checkProject(
    'vitest',
    {
      ...Object.fromEntries([...NAMES, ...LOOKALIKES].map((name) => [name, SOURCE])),
      'src/a.test.js': `it('AC-1', () => { expect(1).toBe(1); });`,
    },
    { config: { mutate } },
  );
  return [...new Set(matrix.mutants.map(({ file, start }) => `${file}:${start.line}`))].sort();
}

it.for([
  ['whole', '', [1, 2]],
  ['within a range', ':2-2', [2]],
])('mutates a source %s whatever signs its name has, and no other in its place', async ([, range, lines]) => {
  const mutate = [`**/*.js${range}`, ...LOOKALIKES.map((name) => `!${name}`)];
  const expected = NAMES.flatMap((name) => lines.map((line) => `lib/${name}:${line}`));
  expect(await mutatedLines(mutate)).toEqual(expected.sort());
});
