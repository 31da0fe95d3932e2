import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { needsInstall } from '../../../../tools/setup/dependencies.mjs';
import { isNewEnough } from '../../../../tools/setup/node.mjs';

it.each([
  ['20.20.2', false],
  ['22.11.0', false],
  ['22.12.0', true],
  ['24.0.0', true],
])('Node %s is new enough: %s', (version, expected) => {
  expect(isNewEnough(version)).toBe(expected);
});

describe('installing the dependencies', () => {
  const a = { 'node_modules/a': { version: '1.0.0' } };

  function checkout(installed) {
    const root = mkdtempSync(join(tmpdir(), 'checkout-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const locked = { '': {}, ...a, 'node_modules/other-platform': { version: '1.0.0', optional: true } };
    writeFileSync(join(root, 'package-lock.json'), JSON.stringify({ packages: locked }));
    if (installed) {
      mkdirSync(join(root, 'node_modules'));
      writeFileSync(join(root, 'node_modules/.package-lock.json'), JSON.stringify({ packages: installed }));
    }
    return root;
  }

  it.each([
    ['a fresh clone', undefined, true],
    ['a missing package', {}, true],
    ['another version', { 'node_modules/a': { version: '0.9.0' } }, true],
    ['a current install', a, false],
  ])('%s', (_, installed, expected) => {
    expect(needsInstall(checkout(installed))).toBe(expected);
  });

  it('never goes through a link', () => {
    const root = checkout();
    symlinkSync(join(checkout({}), 'node_modules'), join(root, 'node_modules'), 'junction');
    expect(needsInstall(root)).toBe(false);
  });
});
