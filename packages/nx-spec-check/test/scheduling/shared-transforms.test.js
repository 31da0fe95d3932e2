import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { SharedTransforms } from '../../src/runners/jest/shared-transforms.js';

it('transforms a file itself when the host that claimed it does not finish', () => {
  const folder = mkdtempSync(join(tmpdir(), 'transforms-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const host = (transformSource) => {
    const transformer = { shouldTransform: () => true, transformSource };
    new SharedTransforms(folder).watch(transformer, () => []);
    return transformer;
  };
  const late = host((_, source) => source.toUpperCase());
  // The claim stands for as long as this host is inside its transform.
  const stuck = host((file, source) => late.transformSource(file, source));
  expect(stuck.transformSource('a.js', 'code')).toBe('CODE');
});
