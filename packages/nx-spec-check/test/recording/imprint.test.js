import { expect, it } from 'vitest';
import { imprint } from '../../src/runners/probe/imprint.js';
import { Snapshot } from '../../src/runners/probe/snapshot.js';

const make = () =>
  Object.assign(Object.create({ inherited: 1 }, { got: { get: () => 1, set() {}, configurable: true } }), {
    inherited: 1,
    nothing: undefined,
    nan: NaN,
  });
const define = (key, descriptor) => (object) => Object.defineProperty(object, key, descriptor);

it.for([
  ['a new value', (object) => (object.nan = 0)],
  ['a value in the place of undefined', (object) => (object.nothing = 0)],
  ['a hidden property', define('hidden', { value: 1 })],
  ['a symbol', (object) => (object[Symbol()] = 1)],
  ['a deletion that the prototype makes up for', (object) => delete object.inherited],
  ['one property for another', (object) => (delete object.nothing, (object.other = undefined))],
  ['another getter', define('got', { get: () => 1 })],
  ['another setter', define('got', { set() {} })],
  ['a value in the place of a getter', define('got', { value: 1 })],
  ['a getter in the place of undefined', define('nothing', { get() {} })],
  ['a getter that throws', define('nan', { get: () => JSON.parse('') })],
])('notices %s', ([, change]) => {
  const object = make();
  const unchanged = imprint(object);
  expect(unchanged()).toBe(true);
  change(object);
  expect(unchanged()).toBe(false);
});

it('has a snapshot restore a value that has since moved behind an accessor', () => {
  const object = { value: 1 };
  const snapshot = new Snapshot(object);
  let held = 1;
  Object.defineProperty(object, 'value', {
    get: () => held,
    set(value) {
      held = value;
    },
  });
  expect(snapshot.restore()).toBe('untouched');
  object.value = 2;
  expect([snapshot.restore(), object.value]).toEqual(['restored', 1]);
});

it('has a snapshot put back a setter', () => {
  const object = make();
  const before = Object.getOwnPropertyDescriptor(object, 'got');
  const snapshot = new Snapshot(object);
  define('got', { set() {} })(object);
  expect([snapshot.restore(), Object.getOwnPropertyDescriptor(object, 'got')]).toEqual(['restored', before]);
});
