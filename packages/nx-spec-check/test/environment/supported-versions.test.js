import { expect, it } from 'vitest';
import { assertSupported } from '../../src/supported-versions.js';

it.each([
  ['Node', '20.20.2', '22.12'],
  ['Node', '22.9.0', '22.12'],
  ['Nx', '22.7.1', '23'],
  ['Nx', '9.0.0', '23'],
])('refuses %s %s', (tool, version, oldest) => {
  expect(() => assertSupported(tool, version)).toThrow(
    `needs ${tool} ${oldest} or later, and this is ${tool} ${version}.`,
  );
});

it.each([
  ['Node', '22.12.0'],
  ['Node', '100.0.0'],
  ['Nx', '23.0.0'],
  ['Nx', '24.1.0-beta.2'],
])('accepts %s %s', (tool, version) => {
  expect(() => assertSupported(tool, version)).not.toThrow();
});
