import { expect, it } from 'vitest';
import { chooseRunner } from '../../src/checks/measure-runner.js';
import { assertSupported } from '../../src/supported-versions.js';
import { folderWith } from '../trace/folder.js';

it.each([
  ['Node', '20.20.2', '22.12'],
  ['Node', '22.9.0', '22.12'],
  ['Nx', '22.7.1', '23'],
  ['Nx', '9.0.0', '23'],
  ['vitest', '2.1.9', '3'],
  ['jest', '28.1.3', '29.5'],
  ['jest', '29.4.3', '29.5'],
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

it.each([
  ['5.9.0', false, []],
  ['6.0.0', true, ['stock-engine']],
])('with Vitest %s, leaves the tests to the stock runner: %s', (version, stock, codes) => {
  const workspaceRoot = folderWith({ 'node_modules/vitest/package.json': JSON.stringify({ version }) });
  const choice = chooseRunner({ workspaceRoot, root: '.', test: { runner: 'vitest' } }, {});
  expect([choice.stock, choice.notices.map(({ code }) => code)]).toEqual([stock, codes]);
});
