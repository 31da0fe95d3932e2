import { hash } from 'node:crypto';
import type { Matrix } from '../behavioral/matrix.js';
import { outgrew, refresh, stalePart, type Measured, type Part } from '../behavioral/reuse.js';
import { planMirror } from '../workspace/mirror.js';
import {
  basisOf,
  blankSavedSince,
  changedSince,
  groundOf,
  hashFiles,
  inlinedOf,
  readState,
  writeState,
} from './incremental-state.js';
import { outcomesToKeep } from './known-outcomes.js';
import type { MirrorRequest } from './measure-mirror.js';
import type { Past } from './recall.js';

/** Measures only the test files whose inputs changed since the last incremental run. */
export async function measureIncrementally(
  request: MirrorRequest,
  run: (part: Part, past?: Past) => Promise<Measured>,
): Promise<Matrix> {
  const { project, manifest, baseConfig, runner, tests, scope, witnesses = true } = request;
  const entries = planMirror(project);
  const specs = new Set(manifest.features.map(({ spec }) => spec));
  // What a link leads to is hashed only where a test reads it, and a secrets file always.
  const watched = entries.filter(
    ({ kind, path: file }) => (kind === 'copy' && !specs.has(file)) || /(?:^|\/)\.env/.test(file),
  );
  const ground = groundOf(project, entries);
  const inlined = runner.name === 'jest' ? inlinedOf(project, entries) : {};
  const settings = hash('sha256', JSON.stringify([baseConfig, runner, scope, witnesses, inlined]));
  const found = readState(project, ground);
  const earlier = found?.settings === settings ? found : undefined;
  const started = Date.now();
  const hashes = hashFiles(project, [
    ...watched.map(({ path }) => path),
    ...Object.keys(earlier?.hashes ?? {}),
  ]);
  const basis = basisOf(project, entries);

  const whole = { tests, scope };
  const changed = changedSince(earlier, hashes);
  // With these, the state of a mutant depends on other files or other tests.
  const entangled = Boolean(
    baseConfig.checkers?.length || baseConfig.ignoreStatic || baseConfig.buildCommand,
  );
  let part = earlier && stalePart(whole, earlier, changed);
  if (
    entangled &&
    (changed.length > 0 || part?.tests.length !== 0 || earlier?.matrix.tests.length !== tests.length)
  )
    part = undefined;
  let measured: Measured;
  if (earlier && part) {
    const past = { earlier, part };
    let fresh = part.tests.length > 0 ? await run(part, past) : undefined;
    if (fresh && outgrew(part, whole, fresh)) fresh = await run((part = { ...part, scope }), past);
    measured = refresh(whole, earlier, part, fresh);
  } else measured = await run(whole);

  const read = Object.values(measured.inputs)
    .flat()
    .filter((file) => file !== '*' && !(file in hashes));
  writeState(project, {
    ...measured,
    ground,
    settings,
    outcomes: entangled ? [] : outcomesToKeep(request, measured, basis),
    hashes: blankSavedSince(project, started, { ...hashes, ...hashFiles(project, read) }),
  });
  return measured.matrix;
}
