import * as fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { describe, expect, it, vi } from 'vitest';
import { describeValue } from '../../src/runners/probe/describe-value.js';

describe('PROMISE-11: a recorded value', () => {
  it.each([
    [[1, -0, NaN, 2n, 'a"b', null, undefined], '[1, -0, NaN, 2n, "a\\"b", null, undefined]'],
    [{ b: 1, a: [true], c: undefined }, '{a: [true], b: 1}'],
    [new Map([['k', new Set([2, 1])]]), 'Map {["k", Set {1, 2}]}'],
    [[new Date(5), /a+/, new Uint8Array([1, 255])], '[Date(5), /a+/, Bytes(2: 01ff)]'],
    [Object.assign(new Error('no'), { code: 7 }), 'Error("no") {code: 7}'],
    [new URL('file:///a?b'), 'URL("file:///a?b")'],
    [[Promise.resolve(1), () => 1], '[[Promise], [Function]]'],
  ])('%o reads as %s', (value, text) => expect(describeValue(value)).toBe(text));

  it('runs no getter, trap or conversion', () => {
    const ran = vi.fn();
    const traps = new Proxy({}, { get: () => ran });
    const { proxy: revoked, revoke } = Proxy.revocable({}, {});
    revoke();
    const value = { child: Object.create(new Proxy({}, traps)), proxy: new Proxy({}, traps), revoked };
    Object.defineProperties(value, {
      lazy: { enumerable: true, get: ran },
      toString: { value: ran },
      toJSON: { value: ran },
    });
    expect(describeValue(value)).toBe('{child: {}, lazy: [Getter], proxy: [Proxy], revoked: [Proxy]}');
    expect(ran).not.toHaveBeenCalled();
  });

  it('survives a cycle', () => {
    const ring = [1];
    ring.push({ ring });
    expect(describeValue(ring)).toBe('[1, {ring: [Circular]}]');
  });

  it('shows the calls of a mock and the text of a DOM node', () => {
    const mock = vi.fn();
    mock('a', 1);
    expect(describeValue(mock)).toBe('[mock called with [["a", 1]]]');
    expect(describeValue(new JSDOM('<p>Due <b>5</b></p>').window.document.querySelector('p'))).toBe(
      '<p>"Due 5"',
    );
  });

  it('stays short for a huge value, and still tells two long texts apart', () => {
    const wide = Array.from({ length: 50 }).reduce((inner) => [inner, inner, inner], []);
    for (const huge of ['x'.repeat(5e7), new Array(1e9), new Uint8Array(5e7), wide])
      expect(describeValue(huge).length).toBeLessThan(2100);
    expect(describeValue(`${'x'.repeat(9000)}a`)).not.toBe(describeValue(`${'x'.repeat(9000)}b`));
  });

  it('is the same for a copy, whatever the value', () => {
    const anything = fc.anything({ withMap: true, withSet: true, withDate: true, withBigInt: true });
    fc.assert(
      fc.property(anything, (value) => {
        expect(describeValue(value)).not.toBe('[unreadable]');
        expect(describeValue(structuredClone(value))).toBe(describeValue(value));
      }),
      { seed: 1 },
    );
  });
});
