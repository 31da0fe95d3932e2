import { expect, it } from 'vitest';
import { isCustom, pragmasOf } from '../../src/runners/vitest/environments.js';

// Vitest would take a real pragma in this file for its own.
it.for([
  ['// §vitest-environment jsdom', false],
  ['/** §vitest-environment happy-dom*/', false],
  ['/**\r\n * §jest-environment node\r\n */', false],
  ['// §vitest-environment-options { "url": "https://example.com" }', false],
  ['// §vitest-environment prisma', true],
  ['// §vitest-environment ./tools/own.js', true],
])('tells whether %j names a custom environment', ([source, custom]) => {
  const pragmas = pragmasOf(source.replace('§', '@'));
  expect(pragmas).toHaveLength(1);
  expect(pragmas.some(({ environment }) => environment !== undefined && isCustom(environment))).toBe(custom);
});
