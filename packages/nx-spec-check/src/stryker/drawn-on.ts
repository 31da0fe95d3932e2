import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG, unmutatedChanges } from '../behavioral/selection.js';
import { HOST_READS } from '../runners/protocol.js';
import { isInlined } from '../workspace/inlined.js';
import type { Survey } from './engine.js';
import { rootsOf, scratchOf } from './open-engine.js';
import { inWorkspace } from './probed/inputs.js';
import type { PluginSettings } from './settings.js';

const EXPORTS = /(?:^|;)\s*export\b(?!\s*\{\s*\})/m;

/**
 * A transformer or a Vite plugin can put what it takes from one file into another. Nothing tells which tests that
 * is for, so such a file, if it has changed, counts as part of the runner's config.
 */
export function withDrawnOn(survey: Survey, settings: PluginSettings): Survey {
  const { runner, selection, tests, mutated = [] } = settings;
  if (!selection?.changes) return survey;
  const { root } = rootsOf(settings);
  const citing = new Set(tests.map(({ file }) => file));
  const changed = unmutatedChanges(selection, mutated);
  const inlines = (file: string) =>
    isInlined(join(root, file)) &&
    (!citing.has(file) || EXPORTS.test(readFileSync(join(root, file), 'utf8')));
  const read = runner === 'jest' ? undefined : readByPlugins(survey, settings);
  const drawnOn = changed.filter((file) => (read ? read.has(file) && !citing.has(file) : inlines(file)));
  return {
    ...survey,
    inputs: { ...survey.inputs, [CONFIG]: [...(survey.inputs[CONFIG] ?? []), ...drawnOn] },
  };
}

/** What Vite has read, and no test has loaded or read. */
function readByPlugins(survey: Survey, settings: PluginSettings): Set<string> {
  const log = readFileSync(join(scratchOf(settings), HOST_READS), { encoding: 'utf8', flag: 'a+' });
  const read = new Set(inWorkspace(log.split('\0').slice(0, -1), rootsOf(settings)));
  for (const loaded of Object.values(survey.inputs).flat()) read.delete(loaded);
  return read;
}
