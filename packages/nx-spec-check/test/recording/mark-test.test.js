import { stripTypeScriptTypes } from 'node:module';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { CHECKS, EXPECTS, FIELDS, SAW } from '../../src/runners/marks/names.js';
import { holdOf } from '../../src/runners/probe/held.js';
import { markTest } from './marked.js';

/** What the errors of a test file are marked as. */
const purposesIn = (code, path = 'a.test.js') =>
  [...markTest(code, path).matchAll(/\)\("(thrown|done|borrowed|handed|lent|late|given)",\(/g)].map(
    ([, purpose]) => purpose,
  );

const runLast = (...args) => args.at(-1)();

/** What `expect` gets when a piece of a test runs, and what the probe is told. */
function run(code) {
  const [asserted, told] = [[], []];
  const chain = new Proxy(() => {}, { get: () => chain });
  runInNewContext(stripTypeScriptTypes(code), {
    f: () => 'abc',
    none: () => undefined,
    ...Object.fromEntries(['describe', 'it', 'beforeEach', 'afterEach'].map((name) => [name, runLast])),
    [CHECKS]: () => {},
    expect: Object.assign((value) => (asserted.push(value), chain), { any: () => {} }),
    [SAW]: (note, value) => (told.push(`${holdOf(note).grip} of ${value}`), value),
    [FIELDS]: (paths, value) => (told.push(`fields ${paths}`), value),
    [EXPECTS]: (note, value) => (told.push(holdOf(note).grip), value),
  });
  return { asserted, told };
}

it.each([
  ['expect(f()).toBe("abc")', ['exact']],
  ['expect(f()).toEqual(f())', ['part']],
  ['expect(f()).toContain("a")', ['part']],
  ['expect(f()).not.toBe("x")', ['part']],
  ['expect(f()).not.toBeDefined()', ['part']],
  ['expect(f()).toBeDefined()', ['presence']],
  ['expect(f()).resolves.not.toBeNull()', ['presence']],
  ['expect(f()).not.toBe(undefined)', ['presence']],
  ['expect(f()).toEqual(expect.any(String))', ['presence']],
  ['expect(f()).toBeInstanceOf(Object)', ['presence']],
  ['expect(f()).toBeInstanceOf(RangeError)', ['class']],
  ['expect(f()).toBeTruthy()', ['truth']],
  ['expect(f()).toHaveLength(3)', ['size']],
  ['const hit = f().match(/b/); expect(hit).toBeTruthy()', ['part']],
  ['expect(typeof f()).toBe("string")', ['presence of abc', 'shadow']],
  ['expect(f() != null).toBe(true)', ['presence of abc', 'shadow']],
  ['expect(f().length > 0).toBe(true)', ['size of abc', 'shadow']],
  ['expect(!!f()).toBe(true)', ['truth of abc', 'shadow']],
  ['expect(f().startsWith("a")).toBe(true)', ['part of abc', 'exact']],
  ['expect(/a/.test(f())).toBe(true)', ['part of abc', 'exact']],
  ['const size = f().length; expect(size).toBe(3)', ['size of abc', 'shadow']],
  ['[f()].map((text) => expect(typeof text).toBe("string"))', ['presence of abc', 'shadow']],
  [
    'expect(typeof f() === "string" && f().length > 0).toBe(true)',
    ['presence of abc', 'size of abc', 'shadow'],
  ],
  ['expect("0" in [f()]).toBe(true)', ['size of abc', 'shadow']],
  ['expect([f()].every(Boolean)).toBe(true)', ['part of abc', 'exact']],
  ['expect(typeof neverDeclared).toBe("undefined")', ['exact']],
  ['{ const own = 1 } expect(typeof own).toBe("undefined")', ['exact']],
  ['{ const got = f().match(/b/) } { const got = f(); expect(got).toBeDefined() }', ['presence']],
  ['const got = f().match(/b/); [f()].map((got) => expect(got).toBeDefined())', ['presence']],
  ['const got = f().match(/b/); for (const got of [f()]) expect(got).toBeDefined()', ['presence']],
  ['const got = f().match(/b/); for (let got = f(), n = 1; n--; ) expect(got).toBeDefined()', ['presence']],
  [
    'const got = f().match(/b/); switch (1) { case 1: const got = f(); expect(got).toBeDefined() }',
    ['presence'],
  ],
  ['const got = f().match(/b/); (() => { { var got = f() } expect(got).toBeDefined() })()', ['presence']],
  ['let got = f().match(/b/); got = f(); expect(got).toBeDefined()', ['presence']],
  ['var got = f(); expect(got).toBeDefined(); var got = f().match(/b/)', ['presence']],
  ['(() => { var got = f().match(/b/); { var got = f() } expect(got).toBeDefined() })()', ['presence']],
  ['var got = f().match(/b/); for (var got of [f()]); expect(got).toBeDefined()', ['presence']],
  ['let got = f().match(/b/); for (got in { a: 1 }); expect(got).toBeDefined()', ['presence']],
  ['((got) => { expect(got).toBeDefined(); var got = f().match(/b/) })(f())', ['presence']],
  ['var hit = f().match(/a/); var hit = f().match(/b/); expect(hit).toBeTruthy()', ['part']],
  ['let hit; (() => { hit = f().match(/b/) })(); expect(hit).toBeTruthy()', ['part']],
  ['var got = typeof f(); expect(got).toBe("string"); var got = f()', ['presence of abc', 'shadow']],
  ['let got = f(); got = typeof got; expect(got).toBe("string")', ['presence of abc', 'shadow']],
  ['let got = typeof f(); got = f(); expect(got).toBe("abc")', ['exact']],
  ['let got = typeof f(); if (none()) got = 1; expect(got).toBe("string")', ['presence of abc', 'shadow']],
  ['let hit = null; hit = f().match(/b/); expect(hit).toBeTruthy(); hit = f()', ['part']],
  ['expect(f()?.match(/b/)).toBeTruthy()', ['part']],
  ['const hit = f().match(/b/); expect(hit !== null).toBe(true)', ['part of b', 'shadow']],
  ['const rows = f().match(/b/); expect(Array.isArray(rows)).toBe(true)', ['presence of b', 'shadow']],
  ['const size = f().length; expect(typeof size).toBe("number")', ['presence of 3', 'shadow']],
  ['expect(f().length).toBeDefined()', ['presence']],
  ['expect(none()).toBeTypeOf("undefined")', ['part']],
  ['({ expect }).expect(f()).toBeDefined()', ['presence']],
  ['expect(f()).toHaveProperty("a.b")', ['presence', 'fields a.b']],
  ['expect(f()).toHaveProperty("a", expect.any(Number))', ['presence', 'fields a']],
  ['expect(f()).toHaveProperty("a", 1)', ['part']],
  ['expect(f()).toHaveProperty("a b")', ['part']],
  ['expect(f()).not.toHaveProperty("a")', ['part']],
  [
    'expect(f()).toEqual({ a: expect.any(Date), "b": { c: expect.any(Date) } })',
    ['presence', 'fields a b.c'],
  ],
  ['expect(f()).toMatchObject({ a: expect.any(Number), b: 1 })', ['part']],
  ['expect(f()).toEqual({ a: expect.any(Number), b: {} })', ['part']],
  ['expect(f()).toEqual([{ "a-b": expect.any(Number) }])', ['presence', 'fields 0.a-b']],
  ['expect(f()).toEqual({ ...f(), a: expect.any(Number) })', ['part']],
  ['expect(f()).toEqual([])', ['exact']],
  ['expect(f()).toEqual({})', ['exact']],
  ['const command = { exec: f }; expect(command.exec()).toBeDefined()', ['presence']],
  ['let ok = false; try { ok = f() !== null } catch {} expect(ok).toBe(true)', ['presence of abc', 'shadow']],
  ['let got = !none(); [f()].map((text) => (got = text)); expect(got).toBe("abc")', ['exact']],
  ['const kind = typeof f(), ok = kind === "string"; expect(ok).toBe(true)', ['presence of abc', 'shadow']],
  ['const start = f().slice(0, 1); expect(typeof start).toBe("string")', ['presence of a', 'shadow']],
  ['expect("string" === typeof f()).toBe(true)', ['presence of abc', 'shadow']],
  ['expect(undefined !== f()).toBe(true)', ['presence of abc', 'shadow']],
  ['let on; (() => { on = !on })(); expect(on).toBe(true)', ['truth of undefined', 'shadow']],
  ['let size = f().length; size += 1; expect(size).toBe(4)', ['size of abc', 'shadow']],
  [
    '{ const got = f() } { const got = typeof f(); expect(got).toBe("string") }',
    ['presence of abc', 'shadow'],
  ],
  ['{ const got = f().length } { const { got } = { got: 1 }; expect(got).toBe(1) }', ['exact']],
  ['{ var got = f() } expect(typeof got).toBe("string")', ['presence of abc', 'shadow']],
  ['for (const got of [f()]) expect(typeof got).toBe("string")', ['presence of abc', 'shadow']],
  ['expect(none()?.rows.length).toBe(undefined)', ['exact']],
])('%s tells the probe %j, and hands expect what it did', (code, told) => {
  for (const path of ['a.test.js', 'a.test.ts'])
    expect(run(markTest(code, path))).toEqual({ asserted: run(code).asserted, told });
});

it.each([
  ['expect(f().match(/b/)!).toBeTruthy()', ['part']],
  ['const hit = f().match(/b/) as unknown; expect(hit!).toBeTruthy()', ['part']],
  ['expect(typeof (absent as unknown)).toBe("undefined")', ['exact']],
  ['declare const absent: unknown; expect(typeof absent).toBe("undefined")', ['exact']],
  ['declare global { var absent: unknown } expect(typeof absent).toBe("undefined")', ['exact']],
])('in TypeScript, %s tells the probe %j', (code, told) => {
  expect(run(markTest(code, 'a.test.ts'))).toEqual({ asserted: run(code).asserted, told });
});

it.each([
  ['const got = typeof f(); TEST', 'presence'],
  ['describe("a", () => { const got = f().length; TEST })', 'truth'],
  ['let got; beforeEach(() => { got = none() === undefined }); TEST', 'truth'],
  ['let got; beforeEach(() => { got = f() !== undefined }); TEST', 'presence'],
  ['let got; beforeEach(() => { got = f() }); TEST', 'truth'],
  ['let got; beforeEach(() => { got = f().match(/b/) }); afterEach(() => { got = null }); TEST', 'part'],
  ['let got; beforeEach(() => { got = f().match(/b/) }); it("b", () => { got = f() }); TEST', 'part'],
  ['let got = f().match(/b/); beforeEach(() => { got = f() }); TEST', 'truth'],
  ['let got; it("b", () => { got = f().match(/b/) }); TEST', 'part'],
])('after %s, a test that asks for the truth of the variable holds it by %s', (code, grip) => {
  const marked = markTest(code.replace('TEST', 'it("a", () => { expect(got).toBeTruthy() })'), 'a.test.js');
  expect(run(marked).told).toEqual([grip]);
});

it.each([
  ['throw new Error()', 1],
  ['const failure = (text) => new Error(text); throw failure("wrong")', 1],
  [
    'throw failure("wrong"); function failure(text) { const made = new Error(text); made.code = 1; return made }',
    1,
  ],
  ['const made = () => new Error(); const failure = () => (f() ? made() : Error()); throw failure()', 1],
  ['function failure() { f(() => { return 1 }); return new Error() } throw failure()', 1],
  ['let last; const caught = () => last; throw caught()', 0],
  ['function attempt() { try { f() } catch (error) { return error } return new Error() } throw attempt()', 0],
  ['function again() { return again() } throw again()', 0],
  ['import { capture } from "./helper.js"; throw capture(f)', 0],
  ['throw attempt(new Client())', 0],
  ['export function failure() { return new Error() } throw failure()', 1],
  ['const failure = () => new Error(); f(() => { let failure; failure = 1 }); throw failure()', 1],
  ['const mismatch = (a) => new Error(a); function same(a) { if (a) throw mismatch(a) }', 1],
  ['const made = () => new Error(); const wrong = made(); throw wrong', 1],
  ['const wrong = Object.assign(new Error(), { code: 1 }); throw wrong', 1],
  ['const a = b, b = a; throw a', 0],
  ['const wrong = new Error(); it("a", () => { if (f()) throw wrong })', 1],
  ['const down = new Error(); f(() => { if (g()) throw down })', 0],
  ['const down = g() ? new Error() : new TypeError(); f(() => { throw down })', 0],
  ['const made = new Error(), down = made; f(() => { throw down })', 0],
  ['it("a", (done) => f((problem) => done(problem && new Error(problem.message))))', 0],
  ['f(async () => { await g(); throw new Error() })', 0],
  ['f().then(async () => { throw new Error() })', 1],
  ['async function fails(work) { try { await work } catch { return } throw new Error() }', 1],
  ['it("a", (done) => f((error, sum) => done(new Error(`Got ${sum}`))))', 1],
  ['it("a", (done) => f().then((sum) => done(new Error(`Got ${sum}`))))', 1],
  ['it("a", (done) => f((problem, sum) => done(new Error(problem))))', 0],
  ['it("a", (done) => f().then(g, (why) => done(new Error(why))))', 0],
  ['it("a", (done) => f().catch(({ message }) => done(new Error(message))))', 0],
  ['it("a", (done) => f().on("error", (why) => done(new Error(why))))', 0],
  ['it("a", (done) => { try { f() } catch (why) { done(new Error(why)) } })', 0],
  ['throw withCode(new TypeError(), 1)', 1],
  ['throw Object.assign(new NotFound(), { code: 1 })', 1],
  ['throw lastError()', 0],
  ['throw state.lastError()', 0],
  ['var wrong = new Error(); wrong.code = 1; throw wrong', 1],
  ['let last = new Error(); try { f() } catch (error) { last = error } throw last', 0],
  ['let last = new Error(); ({ error: last } = f()); throw last', 0],
  ['let last = new Error(); for (last of errors); throw last', 0],
  ['var last = f().error; if (last) throw last; var last = new Error()', 0],
  ['const { error } = new Attempt(f); throw error', 0],
  ['const wrong = new Error(); if (f()) throw wrong', 1],
  ['try { f() } catch (error) { throw error }', 0],
  ['try { f() } catch (error) { throw tagged(error) }', 0],
  ['try { f() } catch (error) { throw new Error(error.message) }', 1],
  ['f().catch((error) => { throw error })', 0],
  ['const error = new Error(); try { f(error) } catch (error) { throw error }', 0],
  ['const error = capture(f); throw error', 0],
  ['f((error) => {}); { const error = new Error(); throw error }', 1],
  ['function fail(message) { throw Error(message) }', 1],
  ['throw Object.assign(new Error(), { code: 1 })', 1],
  ['try { f() } catch (error) { throw Object.assign(error, { code: 1 }) }', 0],
  ['throw f().error', 0],
  ['throw errors.pop()', 0],
  ['it("a", (end) => f(() => end(new Error())))', 1],
  ['it("a", (done) => f((error) => done(error ?? new Error())))', 1],
  ['it("a", (done) => f((error) => done(error)))', 0],
  ['it("a", (done) => f((done) => done(new Error())))', 0],
  ['it.each(rows)("a", (row, done) => done(new Error()))', 1],
  ['it("a", (done) => f().catch((error) => done(new Error(`No: ${error.message}`))))', 0],
  ['it("a", ({ db, failWith }) => failWith(new Error()))', 0],
  ['it.for(rows)("a", (handle) => handle(new Error()))', 0],
  ['it.each(rows)("a", (handle) => handle(new Error()))', 0],
  ['it("a", (done) => f().then((orderResult) => done(new Error(orderResult))))', 1],
  ['it("a", (done) => f((_, overrides) => done(new Error(overrides))))', 1],
  ['it("a", (done) => f((_, lastErr) => done(new Error(lastErr))))', 0],
  ['it("a", () => new Promise((_, fail) => f().then((sum) => fail(new Error(sum)))))', 1],
  ['it("a", async () => { await new Promise((_, reject) => f(() => reject(new Error()))) })', 1],
  ['it("a", () => new Promise((resolve) => f(() => resolve(new Error()))))', 0],
  ['it("a", () => new Promise((_, reject) => f((error) => reject(new Error(error)))))', 0],
  ['it("a", () => f(new Promise((_, reject) => reject(new Error()))))', 0],
  ['it("a", () => f(() => new Promise((_, reject) => reject(new Error()))))', 0],
  ['vi.fn(() => g().then(() => { throw new Error() }))', 0],
  ['jest.spyOn(a, "b").mockImplementation(async (id) => { await g(); if (id) throw new Error() })', 0],
])("in %s, the errors marked as the test's own are %i", (code, count) => {
  expect(purposesIn(code).filter((each) => each === 'thrown' || each === 'done')).toHaveLength(count);
});

it.each([
  ['f.mockRejectedValueOnce(httpError(500))', 1],
  ['const down = httpError(500); f(() => Promise.reject(down))', 1],
  ['const down = httpError(500); f(() => { throw down })', 1],
  ['f(async () => { await g(); throw httpError(500) })', 1],
  ['it("a", () => { if (f()) throw mismatch() })', 0],
  ['new Promise((_, reject) => { try { check() } catch (error) { reject(error) } })', 0],
  ['f().catch(async (error) => { await g(); throw error })', 0],
  ['const failing = (error) => f.mockRejectedValue(error)', 1],
  ['f.mockRejectedValue(...errors)', 0],
  ['assert.throws(() => f())', 0],
])("in %s, the errors marked as a mock's are %i", (code, count) => {
  expect(purposesIn(code).filter((each) => each === 'given')).toHaveLength(count);
});

it.each([
  ['f(made(500), made.down, made)', []],
  ['f(() => { throw made.down })', ['given']],
  ['f(() => Promise.reject(made.down))', ['given']],
  ['it("a", (end) => f(made.is(3, end)))', ['lent']],
  ['it("a", () => { throw made.none() })', ['borrowed']],
  ['it("a", () => { const page = made.open(); throw page.mismatch() })', ['borrowed']],
  ['it.prop([shapes])("a", (shape) => made.isCircle(shape))', []],
  ['it("a", () => { const wrong = made.down; if (f()) throw wrong })', ['borrowed']],
  ['it("a", () => { try { f() } catch (made) { throw made } })', []],
  ['f((made) => Promise.reject(made.down))', []],
  ['it("a", (end) => f((made) => made.is(3, end)))', []],
  ['const wrong = made.down; it("a", () => { const made = 1; if (f()) throw wrong })', ['borrowed']],
])("in %s, a helper file's errors are marked as %j", (code, purposes) => {
  const marks = (head) => purposesIn(`${head}; ${code}`, 'lib/src/a.test.js');
  const helpers = [
    'import { made } from "../test/errors.js"',
    'import * as made from "@acme/test-utils"',
    'const { made } = require("./__fixtures__")',
  ];
  expect(helpers.map(marks)).toEqual([purposes, purposes, purposes]);
  expect(marks('import { made } from "./product.js"')).toEqual([]);
});

it.each([
  ['f(() => { throw new Error() })', ['thrown']],
  ['f(() => done(new Error()))', ['done']],
  ['const wrong = made(); if (f()) throw wrong', ['borrowed']],
  ['const mismatch = () => made(); if (f()) throw mismatch()', ['borrowed']],
  ['f((sum) => done(sum ? undefined : made()))', ['borrowed']],
  ['throw new Page().mismatch(f())', ['borrowed']],
  ['const error = new Error(); throw Object.assign(error, { a })', ['borrowed']],
  ['const check = (done) => (got) => done(got && new Error())', ['handed']],
  ['const check = (done) => (got) => done(got ? undefined : made())', ['handed']],
  ['const finish = (done) => (error) => done(new Error(error.message))', []],
  ['const check = (end) => f(end); g(check(done))', ['lent']],
  ['product(mock, done)', []],
  ['const result = attempt(); throw result.unwrapErr()', []],
  ['f((result) => { throw result.failure() })', []],
  ['const errors = { none: () => new Error() }; throw errors.none()', ['borrowed']],
  ['throw Errors.none()', ['borrowed']],
  ['let page; f(() => { page = new Page() }); throw page.mismatch()', ['borrowed']],
  ['f((ms) => setTimeout(() => done(new AssertionError({ message: ms })), ms)); g(done)', ['late']],
  ['f((got) => setTimeout(() => done(verify(got))))', []],
  ['f((error) => setTimeout(() => done(error)))', []],
  ['setTimeout(() => done(verify(todo.done, { done: 1 })))', ['borrowed']],
  ['setTimeout(() => done(timeoutError(ms))); f({ done })', ['late']],
  ['throw errors.shift()', []],
  ['f((how) => { throw how.error })', []],
  ['try { f() } catch (why) { throw tagged(why) }', []],
  ['f().catch((why) => { throw tagged(why) })', []],
  ['setTimeout(() => done(timeoutError("late"))); f(done)', ['late']],
  ['setTimeout(() => done(timeoutError(LIMIT)), LIMIT); f(() => done())', ['late']],
  ['return new Promise((_, no) => setTimeout(() => no(timeoutError(ms))))', ['late']],
  ['f((stop) => setTimeout(() => { stop(); done(new Error()) }))', ['late']],
  ['f((stop) => setTimeout(() => { if (stop) stop(); done(new Error()) }))', ['late']],
  ['return new Promise((yes, no) => setTimeout(() => { if (f()) yes(1); no(new Error()) }))', ['done']],
  ['setTimeout(() => done(verify(sum)))', ['borrowed']],
  ['setTimeout(() => { if (f()) done(); done(new Error()) })', ['done']],
  ['setTimeout(() => { if (socket) socket.close(); done(new Error()) })', ['late']],
  ['lock.wait().then(() => { throw new Error() })', ['thrown']],
  ['wait(-1).then(() => { throw new Error() }, f)', ['thrown']],
  ['setTimeout(() => done(new Error()), 50)', ['late']],
  ['window.setTimeout(function () { f(); return done(new Error(`${a ?? b}`)) })', ['late']],
  ['setTimeout(() => { throw new Error() })', ['late']],
  ['setTimeout(() => assert.fail("late"))', ['late']],
  ['setTimeout(late); function late() { done(new Error()) }', ['late']],
  ['Promise.race([f(), sleep(50).then(() => { throw new Error() })])', ['late']],
  ['f().then(() => { throw new Error() })', ['thrown']],
  ['queue.setTimeout(() => done(new Error()))', ['done']],
  ['setTimeout(() => f(() => done(new Error())))', ['done']],
  ['setTimeout(() => { if (f()) done(new Error()) })', ['done']],
  ['setTimeout(() => f() || done(new Error()))', ['done']],
  ['setTimeout(() => done(f() ? undefined : new Error()))', ['done']],
  ['setTimeout(() => { if (f()) return done(); done(new Error()) })', ['done']],
  ['setTimeout(() => { try { f(); done(new Error()) } catch { done() } })', ['done']],
  ['let caught; setTimeout(() => done(caught))', []],
  ['setTimeout(() => { if (f()) assert.fail("wrong") })', []],
])('in a test that does %s, the errors are marked as %j', (code, purposes) => {
  expect(purposesIn(`it("a", (done) => { ${code} })`)).toEqual(purposes);
});

it('sees an error through a type assertion', () => {
  expect(purposesIn('throw new Error() as Coded', 'a.test.ts')).toEqual(['thrown']);
});

it('moves no line, and leaves alone what it cannot parse', () => {
  const code = 'expect(\n  typeof (f() as string),\n).toBe(1);\nthrow new Error(\n);';
  expect(markTest(code, 'a.test.ts').split('\n')).toHaveLength(5);
  expect(markTest('expect(typeof ) {', 'a.test.ts')).toBe('expect(typeof ) {');
});

it.each(['s = table[s].next', 's = s.next'])(
  'marks a long walk of `%s` at a steady size for each step',
  (step) => {
    const sizeOf = (steps) =>
      markTest(`it('a', () => { let s = f(); ${`${step}; expect(s).toBe(1);`.repeat(steps)} })`, 'a.test.js')
        .length;
    expect(sizeOf(400)).toBeLessThan(2.1 * sizeOf(200));
  },
);
