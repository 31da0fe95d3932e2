import { readFileSync } from 'node:fs';
import { relative, sep } from 'node:path';
import type { Vitest } from 'vitest/node';
import type { TestOutcome } from '../../trace/model.js';
import { KNOWN_FILE } from './raw-run.js';

/** Takes the files whose outcomes are known out of the run, and gives those outcomes. */
export async function leaveOutKnown(vitest: Vitest): Promise<TestOutcome[]> {
  const path = process.env[KNOWN_FILE];
  const configs = [vitest, ...vitest.projects].map(({ config }) => config);
  // With these, whether a file runs or passes depends on other files.
  const entangled = configs.some(
    (config) => config.typecheck.enabled || !config.isolate || config.shard || config.changed,
  );
  // The survey ran each file in one project only.
  if (!path || entangled || vitest.projects.length > 1) return [];
  const known = JSON.parse(readFileSync(path, 'utf8')) as TestOutcome[];
  const files = [...new Set(known.flatMap(({ file }) => file ?? []))];
  const { escapePath } = await import('tinyglobby');
  for (const { config } of vitest.projects) {
    const patterns = files.map((file) =>
      escapePath(relative(config.dir || config.root, file).replaceAll(sep, '/')),
    );
    config.exclude = [...config.exclude, ...patterns];
  }
  return known;
}
