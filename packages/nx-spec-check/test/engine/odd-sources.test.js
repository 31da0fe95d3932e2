import { expect, it } from 'vitest';
import { diffOf } from '../../dist/report/mutants.js';
import { checkProject } from './project.js';

const SOURCE = 'export const add = (a, b) => a + b;\nexport const sub = (a, b) => a - b;';
const ROUTES = ['(shop)/[id]', '[...rest]', '[[...all]]', '{-$locale}', '{a,b}', '{1..2}', '@(x)', '100%41'];
const NAMES = [...ROUTES.map((name) => `src/${name}.js`), '!first.js', '.nuxt/app.js', 'src/a b/#c!.js'];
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
  const mutate = [`**/*.js${range}`, `.nuxt/*.js${range}`, ...LOOKALIKES.map((name) => `!${name}`)];
  const expected = NAMES.flatMap((name) => lines.map((line) => `lib/${name}:${line}`));
  expect(await mutatedLines(mutate)).toEqual(expected.sort());
});

it('keeps only the part of a long line that lies around a mutant', async () => {
  const words = Array.from({ length: 500 }, (_, at) => `'word${at}'`);
  const { report } = await checkProject('vitest', {
    'src/words.js': `export const WORDS = [${words.join(', ')}];`,
    'src/a.test.js': `it('AC-1', () => { expect(1).toBe(1); });`,
  });
  const strings = report.mutants.filter(({ mutator }) => mutator === 'StringLiteral');
  expect(Math.max(...strings.map(({ lines }) => lines.length))).toBe(409);
  expect(diffOf(strings[300])[1]).toContain(`'word299', "", 'word301'`);
});
