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

  it('shows the calls of a mock', () => {
    const mock = vi.fn();
    mock('a', 1);
    expect(describeValue(mock)).toBe('[mock called with [["a", 1]]]');
  });

  it('stops ten levels down, and takes a value that is met twice for no cycle', () => {
    const deep = Array.from({ length: 50 }).reduce((inner) => [inner], []);
    const twice = { a: 1, b: 2 };
    expect(describeValue(deep)).toBe(`${'['.repeat(10)}…${']'.repeat(10)}`);
    expect(describeValue([twice, twice])).toBe('[{a: 1, b: 2}, {a: 1, b: 2}]');
  });

  it.each([
    ['a text', 'x'.repeat(3e6)],
    ['a sparse list', new Array(1e9)],
    ['bytes', new Uint8Array(3e6)],
    ['a tree', Array.from({ length: 50 }).reduce((inner) => [inner, inner, inner], [])],
    ['a set', new Set(Array(5000).keys())],
    ['an object', { ...Array(5000).fill(0) }],
  ])('stays short for %s of any size, and ends in a digest', (_, huge) => {
    const text = describeValue(huge);
    expect(text.length).toBeLessThan(2100);
    expect(text.slice(1990)).toMatchSnapshot();
  });

  it('tells two long texts apart', () => {
    const [a, b] = ['a', 'b'].map((end) => describeValue('x'.repeat(9000) + end));
    expect(a === b).toBe(false);
  });
});
