import { describe, expect, it } from 'vitest';
import { gripOn } from '../../src/behavioral/grip.js';
import { difference, isShallow, steady } from '../../src/behavioral/witness.js';

/** A text alone stands for a check of its content. */
const run = (...all) =>
  all.map((each) => (Array.isArray(each) ? { grip: each[0], text: each[1] } : { grip: 'part', text: each }));
const values = (...all) => ({ seen: run(...all), volatile: [] });

describe('PROMISE-9: a witness', () => {
  it('is the first value that changed', () => {
    expect(difference(values('1', '2', '3'), run('1', '5', '6'))).toEqual({
      slight: false,
      before: '2',
      after: '5',
    });
    expect(difference(values('1', '2'), run('1', '2'))).toBeUndefined();
  });

  it('is never a value that differs between unmutated runs', () => {
    const known = steady(values('noon', 'total'), run('one', 'total'));
    expect(difference(known, run('two', 'total'))).toBeUndefined();
    expect(difference(known, run('two', 'sum'))).toMatchObject({ before: 'total', after: 'sum' });
    expect(difference(steady(values('a', 'b'), run('a')), run('x', 'y'))).toBeUndefined();
  });

  it('is not an attempt of an assertion that is retried', () => {
    expect(difference(values('"…"', '"done"'), run('"done"'))).toBeUndefined();
  });

  it('tells when an assertion never ran', () => {
    expect(difference(values('1'), [])).toEqual({ slight: true, before: '1', after: 'no assertion' });
  });

  it.each(['exact', 'size', 'class'])('from a check of %s is slight, and gives way to another', (grip) => {
    expect(difference(values([grip, '[1]']), run('[2]'))).toMatchObject({ slight: true });
    expect(difference(values([grip, '[1]'], ['presence', '3']), run('[2]', '4'))).toEqual({
      slight: false,
      before: '3',
      after: '4',
    });
  });

  it('is not a value that is only looked over before a part of it is checked', () => {
    const order = (total) => values(['presence', '{id: 7, total: 12}'], ['exact', total]);
    expect(difference(order('12'), run('{id: 8, total: 12}', '12'))).toBeUndefined();
    expect(difference(order('true'), run('{id: 8, total: 12}', 'true'))).toMatchObject({
      after: '{id: 8, total: 12}',
    });
    expect(difference(values(['class', '{id: 7}'], 'true'), run('{id: 8}', 'true'))).toBeUndefined();
  });

  it('is a value whose text only happens to hold that of a closer one', () => {
    expect(difference(values(['presence', '115'], ['exact', '1']), run('85', '1'))).toMatchObject({
      after: '85',
    });
    expect(difference(values(['presence', '[15, 1]'], ['exact', '1']), run('[8, 1]', '1'))).toBeUndefined();
  });

  it('is clipped around the change, after secrets are hidden', () => {
    const text = (middle) =>
      `${'a'.repeat(500)}secret-of-some-length ${'b'.repeat(20)}${middle}${'c'.repeat(500)}`;
    const hide = (each) => each.replace('secret-of-some-length', '$KEY');
    const { before, after } = difference(values(text('1')), run(text('2')), hide);
    expect(before).toBe(`…aaaaa$KEY ${'b'.repeat(20)}1${'c'.repeat(89)}…`);
    expect(after).toBe(before.replace('1', '2'));
  });
});

describe('PROMISE-10: a shallow test', () => {
  it('checks nothing but presence, of values that it could have written out', () => {
    const typeOnly = values(['presence', '"a"'], ['shadow', '"string"']);
    expect(isShallow(typeOnly)).toBe(true);
    expect(isShallow({ ...typeOnly, volatile: [0] })).toBe(false);
    expect(isShallow({ ...values(['presence', '{id: "f3", total: 5}']), volatile: [0] })).toBe(true);
    expect(isShallow(values(['presence', '"a"'], ['size', '[1]']))).toBe(false);
    expect(isShallow(values(['shadow', '"string"']))).toBe(false);
  });

  it.each([
    ['truth', '"a"', 'presence'],
    ['truth', 'true', 'part'],
    ['truth', '<p>"Due"', 'part'],
    ['presence', 'true', 'presence'],
    ['presence', 'undefined', 'part'],
    ['presence', 'null', 'part'],
    ['size', '[1]', 'size'],
    ['size', '"a"', 'part'],
    ['exact', '"a"', 'exact'],
  ])('takes a check of %s on %s for one of %s', (written, text, grip) => {
    expect(gripOn(text, written)).toBe(grip);
  });
});
