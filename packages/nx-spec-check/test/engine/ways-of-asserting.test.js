import { expect, it } from 'vitest';
import { checkProject } from './project.js';

const SUM = 'return n * 2 + 1;';
/** No mutant gives another value that is there, so only the way of asserting can tell. */
const ROUND = 'return Math.round(n);';
const ORDER = 'return { id: crypto.randomUUID(), total: Math.round(n) };';
const REPLY = 'return { ok: true, data: { on: true, total: n * 2 + 1 } };';
const USERS = 'return { users: [{ id: n + 1, age: n * 2 + 1 }] };';
const ROUTES = "return { '/a': { data: { on: true, total: n * 2 + 1 } }, '/b': { data: { on: true } } };";
const BYTES = 'return { data: Uint8Array.of(Math.round(n)) };';
const LATE = 'const job = {}; setTimeout(() => { job.total = Math.round(n); }, 20); return job;';
const WAIT = `async function waitFor(check) {
  for (let left = 30; ; left--) {
    try { return check(); } catch (error) { if (left === 0) throw error; }
    await new Promise((resolve) => setTimeout(resolve, 3));
  }
}`;
const SOON = '{ timeout: 100, interval: 10 }';

/** The body of `f(n)`, the body of its test, and what comes before that. */
const WEAK = {
  'a type from a hook': [
    SUM,
    "expect(kind).toBe('number')",
    'let kind; beforeEach(() => { kind = typeof f(2); });',
  ],
  'a key alone': [ORDER, "expect(f(2)).toHaveProperty('total')"],
  'types of fields': [ORDER, 'expect(f(2)).toEqual({ id: expect.any(String), total: expect.any(Number) })'],
  'presence beside a random value': [
    ORDER,
    'const o = f(2); expect(o.id).toBeDefined(); expect(o.total).toBeDefined()',
  ],
  'a wait for presence': [
    LATE,
    'const job = f(2); await waitFor(() => expect(job.total).toBeDefined())',
    WAIT,
  ],
  'a key beside a flag': [REPLY, "const o = f(2); expect(o).toHaveProperty('data'); expect(o.ok).toBe(true)"],
  'a key and its presence beside a flag': [
    REPLY,
    "const o = f(2); expect(o).toHaveProperty('data'); expect(o.data).toBeDefined(); expect(o.ok).toBe(true)",
  ],
  'a key, and the class of one field in it, beside a flag': [
    'return { ok: true, data: { err: new RangeError(), total: n * 2 + 1 } };',
    "const o = f(2); expect(o).toHaveProperty('data'); expect(o.data.err).toBeInstanceOf(RangeError); expect(o.ok).toBe(true)",
  ],
  'a key beside a flag that is looked up': [
    REPLY,
    "const o = f(2); const key = 'ok'; expect(o).toHaveProperty('data'); expect(o[key]).toBe(true)",
  ],
  'a key under one odd name, and a flag under another': [
    ROUTES,
    "const o = f(2); expect(o['/a']).toHaveProperty('data'); expect(o['/b'].data.on).toBe(true)",
  ],
  'a key under one variable, and a flag under another': [
    ROUTES,
    "const o = f(2), a = '/a', b = '/b'; expect(o[a]).toHaveProperty('data'); expect(o[b].data.on).toBe(true)",
  ],
  'presence beside a flag, destructured': [
    REPLY,
    'const { data, ok } = f(2); expect(data).toBeDefined(); expect(ok).toBe(true)',
  ],
  'presence beside a flag, awaited': [
    REPLY,
    'const p = f(2); expect((await p).data).toBeDefined(); expect((await p).ok).toBe(true)',
  ],
  'a key at one index, and a flag at the next': [
    ROUTES,
    "const o = Object.values(f(2)); let i = 0; expect(o[i]).toHaveProperty('data'); i++; expect(o[i].data.on).toBe(true)",
  ],
  'the class of bytes beside a flag': [
    'return { ok: true, data: Uint8Array.of(n * 2 + 1) };',
    'const o = f(2); expect(o.data).toBeInstanceOf(Uint8Array); expect(o.ok).toBe(true)',
  ],
  'a key in one read of a field, and a flag in a later one': [
    ROUTES,
    "const o = Object.values(f(2)); const a = o[0]; o.shift(); const b = o[0]; expect(a).toHaveProperty('data'); expect(b.data.on).toBe(true)",
  ],
  'presence beside a flag': [REPLY, 'const o = f(2); expect(o.data).toBeDefined(); expect(o.ok).toBe(true)'],
  'a type beside a flag': [
    REPLY,
    "const o = f(2); const data = o.data; expect(typeof data).toBe('object'); expect(o.ok).toBe(true)",
  ],
  'a null before a random ID': [
    'return { paidAt: null, id: crypto.randomUUID() };',
    'const o = f(2); expect(o.paidAt).toBeDefined(); expect(o.id).toBeDefined()',
  ],
  'any bytes in a field': [BYTES, 'expect(f(2)).toEqual({ data: expect.any(Uint8Array) })'],
  'the class of bytes': [BYTES, 'expect(f(2).data).toBeInstanceOf(Uint8Array)'],
  'the keys of a file': ['return { size: n * 2 + 1 };', "expect(Object.keys(f(2))).toEqual(['size'])"],
  'the keys of a shirt': [
    "return { size: 'L', total: n * 2 + 1 };",
    "expect(Object.keys(f(2))).toEqual(['size', 'total'])",
  ],
  'an empty field beside a random ID': [
    'return { paidAt: null, id: crypto.randomUUID() };',
    "const o = f(2); expect(o).toHaveProperty('paidAt'); expect(o).toHaveProperty('id')",
  ],
  'a promise beside a random ID': [
    ORDER.replace('Math.round(n)', 'Promise.resolve(n)'),
    'const o = f(2); expect(o.id).toBeDefined(); expect(o.total).toBeDefined()',
  ],
  'the type of a flag': [
    'return { paid: Boolean(n) };',
    'expect(f(2)).toEqual({ paid: expect.any(Boolean) })',
  ],
  'the result of a command': [ROUND, 'expect({ exec: f }.exec(2)).toBeDefined()'],
  'presence, with a callback that another test reads': [
    'tell([n]); return Math.round(n);',
    'expect(f(2, tell)).toBeDefined()',
    "let count; const tell = (rows) => { count = rows.length; }; it('other', () => { f(1, tell); expect(count).toBe(1); });",
  ],
};
const STRONG = {
  'a search': [
    "return { all: n ? ['name'] : undefined };",
    "expect(f(1).all?.find((e) => e === 'name')).toBeDefined()",
  ],
  'a match': ['return /[ab]/;', "expect(f().exec('a')).not.toBeNull()"],
  'a random ID': [ORDER, "const o = f(2); expect(o).toBeDefined(); expect(o).toHaveProperty('id')"],
  'a promise of a random ID': [
    'return Promise.resolve({ id: crypto.randomUUID() });',
    "await expect(f()).resolves.toHaveProperty('id')",
  ],
  'a wait for a random ID': [
    LATE.replace('Math.round(n)', 'crypto.randomUUID()'),
    'const job = f(); await waitFor(() => expect(job.total).toBeDefined())',
    WAIT,
  ],
  'a rejection': [
    "return (async () => { if (n < 0) throw new Error('negative'); })();",
    "await expect(f(-1)).rejects.toThrow('negative')",
  ],
  'a field named size': ["return { size: 'L', price: n * 2 + 1 };", "expect(f(2).size).toBe('L')"],
  'a key, and then a value in it': [
    USERS,
    "const o = f(2); expect(o).toHaveProperty('users'); expect(o?.users[0].id).toBe(3)",
  ],
  'a key, and then a value by a variable': [
    USERS,
    "const o = f(2); expect(o).toHaveProperty('users'); const user = o.users[0]; expect(user.id).toBe(3)",
  ],
  'presence, and then a value by an index': [
    USERS,
    'const o = f(2); const at = 0; expect(o.users[0]).toBeDefined(); expect(o.users[at].id).toBe(3)',
  ],
  'presence, and then a value under the same name': [
    USERS,
    'const o = f(2); expect(o.users).toBeDefined(); ((o) => expect(o.id).toBe(3))(o.users[0])',
  ],
  'a key under an index, and then its own value': [
    USERS,
    "const o = f(2); for (const i of [0]) { expect(o.users[i]).toHaveProperty('id'); expect(o.users[i].id).toBe(3); }",
  ],
  'a key, and then a destructured value': [
    USERS,
    "const o = f(2); expect(o).toHaveProperty('users'); const { users: [{ id }] } = o; expect(id).toBe(3)",
  ],
  'a key of a global, and then a value in it': [
    USERS,
    "globalThis.layer = f(2); expect(layer).toHaveProperty('users'); expect(layer.users[0].id).toBe(3)",
  ],
  'presence, and then a value in the same variable': [
    USERS,
    'let o = f(2); expect(o.users).toBeDefined(); o = o.users[0]; expect(o.id).toBe(3)',
  ],
  'the class of bytes, and then some of them': [
    "return Buffer.from('%PDF' + (n * 2 + 1));",
    "const r = f(2); expect(r).toBeInstanceOf(Buffer); expect(r.subarray(0, 4).toString()).toBe('%PDF')",
  ],
  'a class that is the outcome': [
    'return n < 1 ? new Response() : n;',
    'expect(f(0)).toBeInstanceOf(Response)',
  ],
  'a key, its length, and then each item': [
    USERS,
    "const o = f(2); expect(o).toHaveProperty('users'); expect(o.users).toHaveLength(1); for (const user of o.users) expect(user.id).toBe(3)",
  ],
  'presence, and then a value at the end of a walk': [
    'return { child: { id: n + 1, age: n * 2 + 1 } };',
    'let o = f(2); expect(o.child).toBeDefined(); while (o.child) o = o.child; expect(o.id).toBe(3)',
  ],
  'the calls of a mock, and then its last': [
    'tell({ id: n + 1, age: n * 2 + 1 });',
    'const s = vi.fn(); f(2, s); expect(s.mock.calls).toHaveLength(1); expect(s.mock.lastCall[0].id).toBe(3)',
  ],
  'a list of errors': [
    'return n < 0 ? [new RangeError()] : [];',
    'expect(f(-1)).toEqual([expect.any(RangeError)])',
  ],
  'a wait for a value': [LATE, 'const job = f(2); await waitFor(() => expect(job.total).toBe(2))', WAIT],
};
const POLLED = {
  weak: {
    'a poll for presence': [ROUND, `await expect.poll(() => f(2), ${SOON}).toBeDefined()`],
    'a poll for a range': [SUM, `await expect.poll(() => f(2), ${SOON}).toBeGreaterThan(0)`],
    'a poll that only crashes': [
      'if (!n) throw new Error();',
      `await expect.poll(() => { f(2); return 1; }, ${SOON}).toBe(1)`,
    ],
  },
  strong: {
    'a poll for a value': [LATE, `const job = f(2); await expect.poll(() => job.total, ${SOON}).toBe(2)`],
    'a poll for a search': [
      "return ['name'];",
      `await expect.poll(() => f().find((e) => e === 'name'), ${SOON}).toBeDefined()`,
    ],
    'a poll that returns a search': [
      "return ['name'];",
      `await expect.poll(() => { return f().find((e) => e === 'name'); }, ${SOON}).toBeDefined()`,
    ],
    'a poll with an added matcher': [
      SUM,
      `await expect.poll(() => f(2), ${SOON}).toBeFive()`,
      "expect.extend({ toBeFive: (n) => ({ pass: n === 5, message: () => 'no' }) });",
    ],
  },
};

async function expectVerdicts(runner, { weak, strong }) {
  const cases = Object.entries({ ...weak, ...strong });
  const files = cases.flatMap(([, [body, test, before = '']], at) => [
    [`src/${at}.js`, `export function f(n, tell) { ${body} }`],
    [
      `src/${at}.test.js`,
      `import { f } from './${at}.js';\n${before}\nit('AC-${at + 1}', async () => { ${test}; });`,
    ],
  ]);
  const { verdicts } = await checkProject(runner, Object.fromEntries(files));
  expect(cases.map(([name], at) => [name, verdicts[`AC-${at + 1}`]])).toEqual(
    cases.map(([name]) => [name, name in weak ? 'survived' : 'killed']),
  );
}

it.for(['vitest', 'jest'])(
  'under %s, the verdict follows what a test holds, however it is written',
  (runner) => expectVerdicts(runner, { weak: WEAK, strong: STRONG }),
);

it('under vitest, a poll is judged by the value that it ends on', () => expectVerdicts('vitest', POLLED));
