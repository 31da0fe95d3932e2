import * as fc from 'fast-check';
import { expect } from 'vitest';
import { makeProject } from './project.js';

const FUNCTIONS = 5;
const HEADS = [
  (name, body) => `export function ${name}(n) { ${body} }`,
  (name, body) => `export const ${name} = (n) => {\n${body}\n};`,
  (name, body) => `export const ${name} = { run(n) { ${body} } }.run;`,
];

/** A body may call the later functions, some of them only where a mutant leads it. */
function bodyAt(at) {
  const later = Array.from({ length: FUNCTIONS - at - 1 }, (_, step) => `f${at + step + 1}(n)`);
  const term = fc.constantFrom('n', '1', 'n * 2', ...later, ...later);
  return fc
    .tuple(fc.constantFrom('n > 9', 'n === 2', 'n >= 0'), term, term, fc.constantFrom(' ', '\n', '\n\n  '))
    .map(([guard, early, late, gap]) => `if (${guard}) return ${early};${gap}return ${late} + 1;`);
}

/** Edits one function after another in a made-up module, and holds each incremental run against a cold one. */
export async function editFunctions(runner, { seed, edits, onTestFinished }) {
  const places = Array.from({ length: FUNCTIONS }, (_, at) => at);
  const edit = fc.constantFrom(...places).chain((at) => fc.tuple(fc.constant(at), bodyAt(at)));
  const [[bodies, changes]] = await fc.sample(
    fc.tuple(fc.tuple(...places.map(bodyAt)), fc.array(edit, { minLength: edits, maxLength: edits })),
    { seed, numRuns: 1, unbiased: true },
  );
  const source = () => bodies.map((body, at) => HEADS[at % HEADS.length](`f${at}`, body)).join('\n');
  // Any body passes these, and some mutants do not.
  const tests = (first, check) => `import { ${places.map((at) => `f${at}`)} } from './all.js';
    ${places.map((at) => `it('AC-${first + (at % 2)} ${at}', () => { expect(f${at}(${at + 1})).${check}; });`).join('\n')}`;
  const project = makeProject(runner, {
    'src/all.js': source(),
    'src/a.test.js': tests(1, 'toBeGreaterThanOrEqual(1)'),
    'src/b.test.js': tests(3, 'not.toBe(0)'),
  });
  onTestFinished(project.remove);
  const traced = await project.trace();
  const measure = async (incremental) =>
    (await project.check({ traced, incremental, concurrency: 1 })).matrix;
  await measure(true);
  for (const [at, body] of changes) {
    bodies[at] = body;
    project.write('src/all.js', source());
    expect(await measure(true), source()).toEqual(await measure(false));
  }
}
