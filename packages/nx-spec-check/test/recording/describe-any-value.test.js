import * as fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { expect, it } from 'vitest';
import { describeValue } from '../../src/runners/probe/describe-value.js';

it('records the text of a DOM node', () => {
  const { document } = new JSDOM('<p>Due <b>5</b></p>').window;
  expect(describeValue(document.querySelector('p'))).toBe('<p>"Due 5"');
});

it('records a copy as it does the value, whatever that is', async () => {
  const anything = fc.anything({ withMap: true, withSet: true, withDate: true, withBigInt: true });
  await fc.assert(
    fc.property(anything, (value) => {
      expect(describeValue(value)).not.toBe('[unreadable]');
      expect(describeValue(structuredClone(value))).toBe(describeValue(value));
    }),
    { seed: 1 },
  );
});
