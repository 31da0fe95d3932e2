import { expect, it } from 'vitest';
import { excerptOf } from '../../src/behavioral/excerpt.js';
import { diffOf } from '../../src/report/mutants.js';

const LENGTHS = [0, 59, 61, 199, 200, 201, 1000];
const filler = (length) => Array.from({ length }, (_, at) => 'abcdefg'[at % 7]).join('');

it.for([['MUTANT'], ['MU', 'TA', 'NT']])(
  'the excerpt around %s gives the diff that whole lines do',
  (own) => {
    for (const [before, after] of LENGTHS.flatMap((one) => LENGTHS.map((other) => [one, other]))) {
      const lines = `${filler(before)}${own.join('\n')}${filler(after)}`;
      const start = { line: 2, column: before + 1 };
      const end = { line: 1 + own.length, column: (own.length > 1 ? 0 : before) + own.at(-1).length + 1 };
      const mutant = { start, end, replacement: 'OTHER' };
      const excerpt = excerptOf(['above', ...lines.split('\n'), 'below'], mutant);
      expect(excerpt.lines).toHaveLength(
        Math.min(before, 200) + own.join('\n').length + Math.min(after, 200),
      );
      expect(diffOf({ ...mutant, ...excerpt }), `${before} ${after}`).toEqual(diffOf({ ...mutant, lines }));
    }
  },
);

it.for(['', 'a'])('a diff that starts within a line cuts no character in two (%#)', (pad) => {
  const head = `${'😀'.repeat(80)}${pad}`;
  const [start, end] = [1, 2].map((past) => ({ line: 1, column: head.length + past }));
  const [before] = diffOf({ lines: `${head}1`, start, end, replacement: '2' });
  expect(before).toMatch(/^- …(?:😀)+a?1$/u);
});
