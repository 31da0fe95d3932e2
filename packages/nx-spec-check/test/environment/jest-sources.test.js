import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';

it.for([
  ['has a file that has not changed', { age: 5000 }, 'old'],
  ['reads a file that has changed', { age: 5000, change: (file) => writeFileSync(file, 'new') }, undefined],
  ['misses a file that is gone', { age: 5000, change: rmSync }, undefined],
  ['reads a file that had only just been written', { age: 0 }, undefined],
  ['reads every file under the stock engine', { age: 5000, reuse: false }, undefined],
])('a later Jest job %s', async ([, { age, change, reuse = true }, text], { onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'sources-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'a.js');
  writeFileSync(file, 'old');
  const now = Date.now() + age;
  const clock = vi.spyOn(Date, 'now').mockReturnValue(now);
  onTestFinished(() => clock.mockRestore());
  vi.resetModules();
  const { watchSources } = await import('../../src/runners/jest/sources.js');

  const [first, later] = [new Map(), new Map()];
  watchSources(first, reuse);
  first.set(file, 'old');
  await setTimeout(25);
  change?.(file);
  const loaded = watchSources(later, reuse);
  expect([later.get(file), [...loaded]]).toEqual([text, [file]]);
});
