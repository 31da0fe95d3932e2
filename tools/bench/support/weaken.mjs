import { labelOf } from './label.mjs';
import { callsIn, edited } from './syntax.mjs';

const EQUALS = /^(?:toBe|toEqual|toStrictEqual)$/;
const CALLED = /^(?:toBeCalled|toHaveBeen)/;

/** A part of an expected value, as a matcher. A value that has no parts fails the test, and leaves the sample. */
const PART = `const partOf = (whole) => {
  const half = (items) => items.slice(0, Math.ceil(items.length / 2));
  if (typeof whole === 'string') return expect.stringContaining(half(whole));
  if (Array.isArray(whole) && whole.length > 1) return expect.arrayContaining(half(whole));
  if (Object.keys(Object(whole)).length > 1) return expect.objectContaining(Object.fromEntries(half(Object.entries(whole))));
  throw new Error('It has no parts');
};`.replaceAll('\n', ' ');

const caught = ({ subject }, check) => `(() => { try { (${subject})(); } catch (error) { ${check} } })()`;
const settled = ({ subject, promise }, check) =>
  `Promise.resolve(${subject}).then(...Array(2).fill((${promise}) => { ${check} }))`;

/** The four ways. Each gives an assertion's replacement, or nothing where that way does not apply to it. */
export const WEAKENINGS = {
  toBeDefined(assertion) {
    const { subject, throws, promise } = assertion;
    if (throws) return caught(assertion, 'expect(error).toBeDefined();');
    if (promise) return settled(assertion, `expect(${promise}).toBeDefined();`);
    return `expect(${subject}).toBeDefined()`;
  },
  'no assertion'(assertion) {
    if (assertion.throws) return caught(assertion, '');
    return assertion.promise ? settled(assertion, '') : `void (${assertion.subject})`;
  },
  'partial match'({ subject, matcher, expected, promise, negated }) {
    if (!EQUALS.test(matcher) || negated) return undefined;
    return `expect(${subject})${promise ? `.${promise}` : ''}.toEqual(partOf(${expected}))`;
  },
  'typeof or length'(assertion, flip) {
    const { subject, matcher, expected, throws, promise, negated } = assertion;
    if (throws) return negated ? undefined : caught(assertion, "expect(typeof error).toBe('object');");
    if (promise || CALLED.test(matcher)) return undefined;
    if (!EQUALS.test(matcher) || negated) return `expect(typeof (${subject})).toMatch(/./)`;
    return flip && /^["'`[]/.test(expected)
      ? `expect((${subject}).length).toBe((${expected}).length)`
      : `expect(typeof (${subject})).toBe(typeof (${expected}))`;
  },
};

function assertionOf(node, source) {
  const text = (part) => part && source.slice(part.start, part.end);
  const names = [];
  let link = node.callee;
  for (; link.type === 'MemberExpression'; link = link.object) names.push(link.property.name);
  if (link.type !== 'CallExpression' || link.callee.name !== 'expect' || names.length === 0) return undefined;
  const promise = names.find((name) => name === 'resolves' || name === 'rejects');
  const [matcher] = names;
  return {
    subject: text(link.arguments[0]),
    expected: text(node.arguments[0]),
    negated: names.includes('not'),
    throws: matcher.startsWith('toThrow') && !promise,
    matcher,
    promise,
  };
}

/** The labelled tests of a file, each with the assertions in its body. */
function testsIn(source, path) {
  const calls = callsIn(source, path);
  return calls.flatMap(({ node: test }) => {
    const id = labelOf(test, source);
    if (!id) return [];
    const inside = calls.filter(({ parents }) => parents.includes(test));
    const assertions = inside.flatMap(({ node, parents }) => {
      const assertion =
        !parents.some((each) => each.callee && assertionOf(each, source)) && assertionOf(node, source);
      return assertion ? { ...assertion, node } : [];
    });
    const counts = inside.filter(({ node }) =>
      /^expect\.(?:assertions|hasAssertions)\(/.test(source.slice(node.start, node.end)),
    );
    return { id, test, assertions, counts: counts.map(({ node }) => node) };
  });
}

/** The criteria whose tests hold at least one `expect`. */
export function asserting(source, path) {
  return testsIn(source, path).flatMap(({ id, assertions }) => (assertions.length > 0 ? id : []));
}

/** Rewrites every assertion of the chosen criteria. The others, and those that cannot be rewritten, lose their label. */
export function weaken(source, path, way, chosen) {
  const edits = testsIn(source, path).flatMap(({ id, test, assertions, counts }) => {
    const flip = Number(id.slice(3)) % 2 === 0;
    const rewrites = assertions.map(({ node, ...assertion }) => ({
      ...node,
      by: WEAKENINGS[way](assertion, flip),
    }));
    if (chosen.has(id) && rewrites.every(({ by }) => by))
      return [...rewrites, ...counts.map((node) => ({ ...node, by: 'void 0' }))];
    const { start } = test.arguments[0];
    return { start, end: start + `'${id}: ' + `.length, by: '' };
  });
  return `${PART} ${edited(source, edits)}`;
}
