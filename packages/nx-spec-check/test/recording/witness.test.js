import { expect, it } from 'vitest';
import { difference, steady } from '../../src/behavioral/witness.js';

const values = (...texts) => ({ texts, volatile: [] });

it('is the first value that changed', () => {
  expect(difference(values('1', '2', '3'), ['1', '5', '6'])).toEqual({
    derived: false,
    before: '2',
    after: '5',
  });
  expect(difference(values('1', '2'), ['1', '2'])).toBeUndefined();
});

it('is never a value that differs between unmutated runs', () => {
  const known = steady(values('noon', 'total'), ['one', 'total']);
  expect(difference(known, ['two', 'total'])).toBeUndefined();
  expect(difference(known, ['two', 'sum'])).toMatchObject({ before: 'total', after: 'sum' });
  expect(difference(steady(values('a', 'b'), ['a']), ['x', 'y'])).toBeUndefined();
});

it('tells when the assertions of a loop never ran', () => {
  expect(difference(values('1'), [])).toMatchObject({ before: '1', after: 'no assertion at all' });
});

it('is clipped around the change, after secrets are hidden', () => {
  const text = (middle) =>
    `${'a'.repeat(500)}secret-of-some-length ${'b'.repeat(20)}${middle}${'c'.repeat(500)}`;
  const hide = (each) => each.replace('secret-of-some-length', '$KEY');
  const { before, after } = difference(values(text('1')), [text('2')], hide);
  expect(before).toBe(`…aaaaa$KEY ${'b'.repeat(20)}1${'c'.repeat(89)}…`);
  expect(after).toBe(before.replace('1', '2'));
});
