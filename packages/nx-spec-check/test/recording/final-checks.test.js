import { stripTypeScriptTypes } from 'node:module';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { CHECKS } from '../../src/runners/marks/names.js';
import { markTest } from './marked.js';

/** The order in which a marked test works, checks, and says with `|` that only checks are left. */
async function eventsOf(code, path) {
  const [events, tests] = [[], []];
  const chain = new Proxy(() => chain, { get: (_, name) => (name === 'then' ? undefined : chain) });
  const declare = (...args) => tests.push(args.findLast((each) => typeof each === 'function')());
  const check = () => (events.push('check'), chain);
  runInNewContext(stripTypeScriptTypes(markTest(code, path)), {
    it: Object.assign(declare.bind(), { each: () => declare, prop: () => declare }),
    test: { extend: declare },
    testWithSpy: declare,
    expect: check,
    assert: { equal: check },
    work: (callback) => (events.push('work'), callback?.()),
    [CHECKS]: () => events.push('|'),
  });
  await Promise.all(tests);
  return events.join(' ');
}

it.each([
  ['it("a", () => expect(1).toBe(1))', '| check'],
  ['it("a", () => (expect(1).toBe(1)))', '| check'],
  ['it("a", { timeout: 1 }, function () { "use strict"; assert.equal(1, 1) })', '| check'],
  [
    'it.each([1])("a", async () => { await expect(1).resolves.toBe(1); return expect(1).toBe(1) })',
    '| check check',
  ],
  ['it("a", () => { work()\n const a = 1\n expect(a).to.be.true })', 'work | check'],
  ['it("a", () => { work(); expect(1).toBe(1); work(); expect(1).toBe(1) })', 'work check work | check'],
  ['it("a", () => { for (const a of [1]) if (a) expect(a).toBe(1) })', '| check'],
  ['it("a", () => { [1].forEach((a) => { expect(a).toBe(1) }) })', '| check'],
  ['it("a", () => { expect(1).toBe(1); work() })', 'check work'],
  ['it("a", () => { let a; expect(1).toBe(1); a = 1 })', 'check'],
  ['it("a", () => { expect(1).toBe(1); [1].forEach(() => work()) })', 'check work'],
  ['it("a", () => { [1].forEach(() => { expect(1).toBe(1); work() }) })', 'check work'],
  ['it("a", () => { expect(1).toBe(1); return work() })', 'check work'],
  ['it("a", () => { expect(1).resolves.toBe(1).finally(work) })', 'check'],
  ['it("a", () => work(() => expect(1).toBe(1)))', 'work check'],
  ['it("a", () => { expect(1).toBe(1); while (work()); })', 'check work'],
  ['it("a", () => { work()?.mockReturnValueOnce(1); expect(1).toHaveBeenCalledOnce() })', 'work check'],
  ['it("a", () => { work(); expect(1).toHaveBeenCalledOnce() })', 'work | check'],
  ['it.prop([])("a", () => { expect(1).toBe(1) })', 'check'],
  ['testWithSpy("a", () => { expect(1).toBe(1) })', 'check'],
  ['test.extend("a", () => { const a = 1 })', ''],
])('%s goes: %s', async (code, events) => {
  for (const path of ['a.test.js', 'a.test.ts']) expect(await eventsOf(code, path)).toBe(events);
});
