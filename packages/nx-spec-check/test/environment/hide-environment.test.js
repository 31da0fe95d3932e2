import { expect, it } from 'vitest';
import { environmentHider } from '../../src/workspace/hide-environment.js';

const hide = environmentHider({
  TOKEN: 'tok+en(1).x',
  URL: 'db://tok+en(1).x@host',
  KEY: 'first "line"\nsecond line',
  PORT: '3000',
  NODE_ENV: 'development',
  UNSET: undefined,
});

it.each([
  ['Bearer tok+en(1).x, tok+en(1).x', 'Bearer $TOKEN, $TOKEN'],
  ['TOK+EN(1).X', '$TOKEN'],
  ['db://tok+en(1).x@host', '$URL'],
  [JSON.stringify('first "line"\nsecond line'), '"$KEY"'],
  ['+ second line', '+ $KEY'],
  ['development on 3000', 'development on 3000'],
])('writes %s as %s', (text, expected) => {
  expect(hide(text)).toBe(expected);
});

it('changes nothing in an empty environment', () => {
  expect(environmentHider({})('any text')).toBe('any text');
});
