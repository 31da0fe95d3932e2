import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { featureOf, idsOf, specsOf } from './read.js';

const settings = { seed: 5, numRuns: 200 };
const words = fc
  .array(fc.constantFrom('seat', 'is', 'held', 'größer', '座席', '42', 'see AC-999', 'a&b'), {
    minLength: 1,
    maxLength: 5,
  })
  .map((each) => each.join(' '));
const spelling = fc.constantFrom(
  (n) => `AC-${n}`,
  (n) => `ac${n}`,
  (n) => `AC–${String(n).padStart(3, '0')}`,
);
const markup = fc.constantFrom('', '**', '`', '_');
const opener = fc.constantFrom('- ', '* [ ] ', '1. ', '### ', '');
const noise = fc.constantFrom(
  '',
  'As in AC-998, nothing.',
  '```\n- AC-997: code\n```',
  '<!-- - AC-996: comment -->',
  '- ~~AC-995: gone~~',
);

const spec = fc
  .uniqueArray(
    fc.record({ number: fc.integer({ min: 1, max: 900 }), spelling, markup, opener, words, noise }),
    { selector: ({ number }) => number, minLength: 1 },
  )
  .map((parts) => {
    let text = '';
    const defined = parts.map(({ number, spelling, markup, opener, words, noise }) => {
      const criterion = { id: spelling(number), line: text.split('\n').length };
      text += `${opener}${markup}${criterion.id}${markup}: Then ${words}\n\n${noise}\n\n`;
      return criterion;
    });
    return { text, defined };
  });

it('finds exactly the definitions, on their lines', async () => {
  await fc.assert(
    fc.property(spec, ({ text, defined }) => {
      expect(featureOf(text).criteria.map(({ id, line }) => ({ id, line }))).toEqual(defined);
      expect(idsOf(text)).toHaveLength(defined.length);
    }),
    settings,
  );
});

it('reads a spec the same however an editor saved it', async () => {
  const saved = fc.constantFrom(
    (text) => `\ufeff${text}`,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => text.replaceAll('\n', '\r'),
    (text) => text.replaceAll('\n', ' \t\n'),
    (text) => text.replaceAll(': Then', ':\u00a0Then'),
    (text) => text.trimEnd(),
  );
  await fc.assert(
    fc.property(spec, saved, ({ text }, save) => {
      const whole = `---\ndraft: true\n---\n${text}`;
      expect(featureOf(save(whole))).toEqual(featureOf(whole));
    }),
    settings,
  );
});

it('never throws, and never passes a SPEC.md without criteria', async () => {
  const piece = fc.constantFrom(
    '\n',
    '\n\n',
    '  ',
    '- ',
    '1. ',
    '# ',
    '### ',
    '|',
    '|-|\n',
    '---\n',
    '```',
    '~~',
    '**',
    '`',
    '<!--',
    '-->',
    '<td>',
    '</s>',
    '> ',
    ': ',
    '[',
    '*a',
    'AC-1',
    'FR-2',
    'Requirement 1',
    'Requirement: a',
    'Scenario: b',
    'Acceptance Criteria',
    'Files',
    'a/b.ts',
    '(waived',
  );
  await fc.assert(
    fc.property(
      fc.array(fc.oneof(piece, piece, fc.string({ unit: 'binary', maxLength: 3 })), {
        maxLength: 40,
        size: 'max',
      }),
      (pieces) => {
        const { features, findings } = specsOf({ 'SPEC.md': pieces.join('') });
        expect(features[0].criteria.length + findings.length).toBeGreaterThan(0);
      },
    ),
    { ...settings, numRuns: 1000 },
  );
});
