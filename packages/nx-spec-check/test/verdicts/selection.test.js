import { describe, expect, it } from 'vitest';
import { selectTests } from '../../src/behavioral/selection.js';

const tests = ['seen', 'spawning', 'unprobed'].map((id) => ({
  file: `lib/${id}.test.js`,
  cites: [{ feature: 'lib', id }],
}));
const dependence = {
  inputs: { 'lib/seen.test.js': ['lib/data.json'], 'lib/spawning.test.js': ['*', 'lib/notes.md'] },
  mutated: ['lib/source.js'],
  cwd: 'lib',
};

describe('a change selects', () => {
  it.for([
    ['lib/data.json', ['seen', 'spawning', 'unprobed']],
    ['lib/bin/cli.js', ['spawning', 'unprobed']],
    ['lib/fixtures/input.md', ['spawning', 'unprobed']],
    ['lib/notes.md', ['spawning']],
    ['lib/seen.test.js', ['seen']],
    ['lib/unprobed.test.js', ['unprobed']],
    ['lib/__snapshots__/seen.test.js.snap', ['seen', 'spawning', 'unprobed']],
    ['lib/source.js', []],
    ['lib/SPEC.md', []],
    ['package-lock.json', []],
  ])('the tests that may rest on %s', ([file, expected]) => {
    const selected = selectTests(tests, { criteria: [], changes: { [file]: [[1, 1]] } }, dependence);
    expect(tests.filter((_, at) => selected[at]).map(({ cites }) => cites[0].id)).toEqual(expected);
  });
});
