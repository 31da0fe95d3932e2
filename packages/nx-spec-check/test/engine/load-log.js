import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A file outside the mirror, to which a fixture adds a character each time that it loads. */
export function loadLog() {
  const path = join(mkdtempSync(join(tmpdir(), 'loads-')), 'log');
  onTestFinished(() => rmSync(dirname(path), { recursive: true }));
  return { literal: JSON.stringify(path), count: () => readFileSync(path, 'utf8').length };
}
